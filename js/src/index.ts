/** Exact routes on grids when turning matters: the fewest turns, the fewest steps, or any price between. */

export { routeDiagram } from "./diagram/route.js";
export type { Box, Diagram, DiagramWire, Port, RoutedWire } from "./diagram/types.js";
export { type ErrorKind, RookpathError } from "./errors.js";
export { Flow } from "./flow.js";
export { Grid } from "./grid.js";
export type {
  BatchOptions,
  FieldOptions,
  FlowOptions,
  Heading,
  Headings,
  Layout,
  MatrixOptions,
  Point,
  Position,
  PositionLike,
  Positions,
  PrepareOptions,
  Reachable,
  ReachableOptions,
  ReadOptions,
  Route,
  RouteOptions,
  Side,
  TradeoffOptions,
  WireOptions,
} from "./types.js";
