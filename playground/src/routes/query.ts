/** What the scene asks of rookpath. The search and the snippets both take it from here, and so agree. */

import type { Heading, Position } from "rookpath";
import type { Scene } from "../scene";
import { indexOf, WALL } from "./floor";

export type Question = Pick<Scene, "floor" | "places" | "settings">;

/** Only those that differ from the defaults. */
export interface Options {
  minimize?: "turns" | "length";
  turnCost?: number;
  maxTurns?: number;
  diagonal?: true;
  facing?: Heading;
  endFacing?: Heading;
  via?: Position[];
  viaFacing?: (Heading | null)[];
  anyOrder?: true;
  snap?: number;
}

export function queryOf({ floor, places, settings }: Question): {
  start: Position;
  goal: Position;
  options: Options;
} {
  const { minimize, turnCost, maxTurns, diagonal, anyOrder, radius } = settings;
  const [start, goal, stops] = [places[0]!, places.at(-1)!, places.slice(1, -1)];
  const options: Options = {};
  // A point of the trade-off stands in for the objective, which is back once the point is dropped.
  if (maxTurns !== null && stops.length === 0) options.maxTurns = maxTurns;
  else if (minimize !== "cost") options.minimize = minimize;
  else if (turnCost > 0) options.turnCost = turnCost;
  if (diagonal) options.diagonal = true;
  if (start.facing) options.facing = start.facing;
  if (goal.facing) options.endFacing = goal.facing;
  if (stops.length > 0) options.via = stops.map(({ x, y }) => [x, y]);
  if (stops.some((stop) => stop.facing)) options.viaFacing = stops.map((stop) => stop.facing);
  if (anyOrder && stops.length > 1) options.anyOrder = true;
  // A place that is dragged over a wall, or that the mover has outgrown, stands for the nearest free cell.
  if (radius > 0 || places.some((place) => floor.weights[indexOf(floor, place)!] === WALL))
    options.snap = floor.width + floor.height;
  return { start: [start.x, start.y], goal: [goal.x, goal.y], options };
}
