import * as engine from "./engine.js";
import { outOfRange } from "./errors.js";
import { Flow } from "./flow.js";
import { Handle, using, withRoom } from "./memory.js";
import { READER } from "./options.js";
import { headings, isOne, oneForEach, position, positions } from "./places.js";
import { HEADINGS, pairs } from "./results.js";
import { fromWalls, fromWeights } from "./rows.js";
import * as searches from "./searches.js";
import type {
  BatchOptions,
  FieldOptions,
  FlowOptions,
  Layout,
  MatrixOptions,
  Optional,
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
  Rows,
  Side,
  TradeoffOptions,
  WireOptions,
} from "./types.js";
import { count, finite, isList, list, number, onlyKnown, optionsOf, text } from "./values.js";

/** Left out, they are the map's markers. */
type Ends = Positions | null | undefined;

/**
 * A rectangle of cells, each blocked or free with a weight: the price of entering it. Positions are `[x, y]`.
 *
 * An edit takes constant time for each cell, and one that is refused changes nothing.
 */
export class Grid {
  readonly width: number;
  readonly height: number;
  /** What the reader had to guess, or that the change which made this grid did nothing. */
  readonly notes: readonly string[];
  /** @internal */
  private readonly handle: Handle<engine.Grid>;

  private constructor(native: unknown) {
    if (!(native instanceof engine.Grid))
      throw new TypeError("make a Grid with `fromWalls`, `fromWeights` or `fromText`");
    this.width = native.width();
    this.height = native.height();
    this.notes = native.notes();
    this.handle = new Handle("grid", native);
  }

  /** @internal */
  static of(native: engine.Grid): Grid {
    return new Grid(native);
  }

  /** @internal */
  get native(): engine.Grid {
    return this.handle.get();
  }

  /** A grid from a copy of its rows, or of all its cells row by row. Anything but 0 and `false` is blocked. */
  static fromWalls(rows: Rows): Grid;
  static fromWalls(cells: ArrayLike<number | boolean>, width: number): Grid;
  static fromWalls(cells: unknown, width?: unknown): Grid {
    return new Grid(fromWalls(cells, width));
  }

  /** As `fromWalls`, with weights, which are rounded to 0.001. Zero, negative, infinite and NaN ones are blocked. */
  static fromWeights(rows: Rows): Grid;
  static fromWeights(cells: ArrayLike<number>, width: number): Grid;
  static fromWeights(cells: unknown, width?: unknown): Grid {
    return new Grid(fromWeights(cells, width));
  }

  /** A grid from a typed map, CSV, a Moving AI map, an ESRI grid or a maze. `#` is blocked, `.` free, `A` a start and `B` a goal. */
  static fromText(map: string, options?: ReadOptions): Grid {
    withRoom(text("text", map));
    return using(new engine.Reader(), (reader) => {
      READER.apply(reader, optionsOf(options), []);
      return new Grid(engine.Grid.parse(map, reader));
    });
  }

  /** An independent grid with the same cells, markers, frame and preparation. */
  copy(): Grid {
    return new Grid(this.native.copy());
  }

  /** Gives the grid's memory back at once. Any use after that throws. */
  free(): void {
    this.handle.free();
  }

  /** The best route from any start to any goal, or `null` if there is none. By default it is the straightest of the cheapest. */
  route(options?: RouteOptions): Route | null;
  route(start: Ends, goal?: Ends, options?: RouteOptions): Route | null;
  route(...args: unknown[]): Route | null {
    return searches.route(this.native, args);
  }

  /** Every route that no other beats on both turns and cost, by rising turns. */
  tradeoffs(options?: TradeoffOptions): Route[];
  tradeoffs(start: Ends, goal?: Ends, options?: TradeoffOptions): Route[];
  tradeoffs(...args: unknown[]): Route[] {
    return searches.tradeoffs(this.native, args);
  }

  /** The best route from each start to the goal of the same index. One start, or one goal, serves all pairs. */
  batch(starts: Positions, goals: Positions, options?: BatchOptions): (Route | null)[] {
    return searches.batch(this.native, starts, goals, optionsOf(options));
  }

  /** The objective's first measure from point i to point or target j at `[i][j]`, and `Infinity` where there is no route. */
  matrix(points: Positions, options?: MatrixOptions): Float64Array[] {
    return searches.matrix(this.native, points, optionsOf(options));
  }

  /** The first measure from every cell to `goal`, or from `start` to every cell, row by row, and `Infinity` where there is no route. */
  field(options: FieldOptions & { perHeading: true }): Float64Array[];
  field(options?: FieldOptions & Optional<{ perHeading: false }>): Float64Array;
  field(options?: FieldOptions): Float64Array | Float64Array[];
  field(options?: FieldOptions): Float64Array | Float64Array[] {
    return searches.field(this.native, optionsOf(options));
  }

  /** A movement range. With `within`, its time and memory grow with the range and not with the grid. */
  reachable(options?: ReachableOptions): Reachable;
  reachable(start: Ends, options?: ReachableOptions): Reachable;
  reachable(...args: unknown[]): Reachable {
    return searches.reachable(this.native, args);
  }

  /** One search from the goals, which then guides any number of movers. */
  flow(options?: FlowOptions): Flow;
  flow(goal: Ends, options?: FlowOptions): Flow;
  flow(...args: unknown[]): Flow {
    return Flow.of(searches.flow(this.native, args));
  }

  /** A wire from each start to the goal of the same index. Two share a cell only to cross at right angles. */
  wires(starts: Positions, goals: Positions, options?: WireOptions): Layout {
    return searches.wires(this.native, starts, goals, optionsOf(options));
  }

  /**
   * Spends time and memory once to speed up later searches with such options, until a cell is edited. Returns
   * whether `full` was asked for and could be done.
   */
  prepare(options?: PrepareOptions): boolean {
    return searches.prepare(this.native, optionsOf(options));
  }

  /** The start markers, in reading order. */
  get starts(): Position[] {
    return pairs(this.native.starts());
  }

  /** The goal markers, in reading order. */
  get goals(): Position[] {
    return pairs(this.native.goals());
  }

  /** The number of free cells. */
  get freeCount(): number {
    return this.native.freeCount();
  }

  /** Whether any free cell's weight is not 1. */
  get weighted(): boolean {
    return this.native.weighted();
  }

  /** Whether a position is on the grid and free. */
  isFree(cell: PositionLike): boolean {
    return this.native.isFree(...position("position", cell));
  }

  /** The headings toward which the step from a position is closed. */
  closedExits(cell: PositionLike): Side[] {
    const bits = this.native.closedExits(...position("position", cell));
    return HEADINGS.filter((_, index) => bits & (1 << index)) as Side[];
  }

  /** Whether bends are allowed on a position. */
  allowsTurns(cell: PositionLike): boolean {
    return this.native.allowsTurns(...position("position", cell));
  }

  /** The number of groups of free cells that steps join, if they are open either way. */
  countRegions(): number {
    return this.native.countRegions();
  }

  /** The number of closed steps between two free cells, each direction apart. */
  countClosedSteps(): number {
    return this.native.countClosedSteps();
  }

  /** The number of free cells where bends are forbidden. */
  countNoTurnCells(): number {
    return this.native.countNoTurnCells();
  }

  /** A new array, row by row, with 1 where a cell is blocked. */
  toWalls(): Uint8Array {
    return this.native.toWalls();
  }

  /** A new array of the weights, row by row, with `Infinity` where a cell is blocked. */
  toWeights(): Float64Array {
    return this.native.toWeights();
  }

  block(cells: Positions): void;
  block(cells: Positions, stray?: unknown): void {
    if (isList(stray))
      throw new TypeError("`block` takes one array of positions; two corners go to `blockRectangle`");
    this.setWeight(cells, 0);
  }

  /** Frees cells and gives them weight 1, whatever they had before. */
  unblock(cells: Positions): void {
    this.setWeight(cells, 1);
  }

  /** Gives cells one weight, or one each. This frees the blocked cells among them, which `scaleWeights` does not. */
  setWeight(cells: Positions, weight: number | ArrayLike<number>): void {
    const chosen = positions("cells", cells);
    const each = isList(weight) ? oneForEach("weight", weight, chosen.length / 2) : [weight];
    this.native.setWeights(chosen, withRoom(new Float64Array(each.map((item) => number("weight", item)))));
  }

  /** Multiplies the weights of cells. Blocked cells stay blocked. */
  scaleWeights(cells: Positions, factor: number): void {
    this.native.scaleWeights(positions("cells", cells), number("factor", factor));
  }

  /** Blocks the rectangle between two corners, both included, clipped to the grid. */
  blockRectangle(corner: PositionLike, opposite: PositionLike): void {
    this.native.blockRectangle(...position("corner", corner), ...position("opposite", opposite));
  }

  /** Closes every step against `heading` that starts or ends on one of the cells. Crossing them sideways stays open. */
  oneWay(cells: Positions, heading: Side): void {
    this.native.oneWay(positions("cells", cells), withRoom(text("heading", heading)));
  }

  /** Puts a wall on one side of each cell, which closes that step both ways. */
  addThinWalls(cells: Positions, side: Side): void {
    this.native.addThinWalls(positions("cells", cells), withRoom(text("side", side)));
  }

  /** Closes the steps that leave cells toward these sides. */
  closeExits(cells: Positions, sides: Side | readonly Side[]): void {
    this.native.setExits(positions("cells", cells), headings("sides", sides), false);
  }

  /** Opens them again. A thin wall has to be opened from both sides, and a lane also from the cell after its end. */
  openExits(cells: Positions, sides: Side | readonly Side[] = ["N", "E", "S", "W"]): void {
    this.native.setExits(positions("cells", cells), headings("sides", sides), true);
  }

  /** Allows no bend on cells, not even at the ends of a route. */
  forbidTurns(cells: Positions): void {
    this.native.setTurns(positions("cells", cells), false);
  }

  allowTurns(cells: Positions): void {
    this.native.setTurns(positions("cells", cells), true);
  }

  /** Replaces the markers, which a search uses when it is given no start or no goal. */
  setMarkers(starts: Positions, goals: Positions): void {
    this.native.setMarkers(positions("starts", starts), positions("goals", goals));
  }

  /** A new grid for a mover with a radius. It blocks each cell whose centre is nearer than that to a blocked cell or the outside. */
  withClearance(radius: number, options?: Optional<{ shape: "disc" | "square" }>): Grid {
    const shape = text("shape", onlyKnown(optionsOf(options), ["shape"]).shape ?? "disc");
    return new Grid(this.native.withClearance(number("radius", radius), withRoom(shape)));
  }

  /** A new grid for a mover that covers `size` by `size` cells from its top left one. */
  withSize(size: number): Grid {
    return new Grid(this.native.withSize(count("size", size)));
  }

  /** A new grid where a cell at a distance d below `radius` from a wall weighs `1 + cost * (1 - d / radius)` times as much. */
  withWallCost(cost: number, radius: number): Grid {
    return new Grid(this.native.withWallCost(number("cost", cost), number("radius", radius)));
  }

  /** A new grid with no turns at a distance below `radius` from a wall. */
  withTurnClearance(radius: number): Grid {
    return new Grid(this.native.withTurnClearance(number("radius", radius)));
  }

  /** The side of a cell in metres, for a ROS map or an ESRI grid, or after `setFrame`. */
  get resolution(): number | null {
    return this.native.frame()[0] ?? null;
  }

  /** The grid's lower left corner in metres and radians, if it has a resolution. */
  get origin(): [x: number, y: number, yaw: number] | null {
    const [resolution, x, y, yaw] = this.native.frame();
    return resolution === undefined ? null : [x!, y!, yaw!];
  }

  /** Places the grid in the world, as a ROS map does. Row 0 is the top, where y is largest. */
  setFrame(resolution: number, origin: ArrayLike<number> = [0, 0, 0]): void {
    const numbers = list("origin", origin).map((item) => number("origin", item));
    if (numbers.length !== 3) throw outOfRange("origin", "three numbers, [x, y, yaw]", numbers.length);
    this.native.setFrame(number("resolution", resolution), ...(numbers as [number, number, number]));
  }

  /** The cell that holds a point in metres, which must be on the grid. */
  toCell(x: number, y: number): Position {
    return pairs(this.native.toCell(finite("x", x), finite("y", y)))[0]!;
  }

  /** The centre of a cell, or of each of several, in metres. */
  toWorld(cell: PositionLike): Point;
  toWorld(cells: readonly PositionLike[]): Point[];
  toWorld(cells: Positions): Point | Point[] {
    const centres = pairs(this.native.toWorld(positions("cells", cells)));
    return isOne(cells) ? centres[0]! : centres;
  }

  /** A length in cells, rounded to a millionth so that exact multiples stay exact. */
  lengthInCells(metres: number): number {
    return this.native.lengthInCells(number("metres", metres));
  }
}
