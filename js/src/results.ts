/** Answers as plain data. The engine calls the `make` functions with views of its memory, which must not be kept. */

import type { Heading, Layout, Position, Reachable, Route } from "./types.js";

/** In the engine's order. */
export const HEADINGS: readonly Heading[] = ["N", "NE", "E", "SE", "S", "SW", "W", "NW"];

/** x and y in turn, as positions. */
export function pairs(numbers: Uint32Array | Float64Array): Position[] {
  const positions = new Array<Position>(numbers.length / 2);
  for (let i = 0; i < positions.length; i++) positions[i] = [numbers[2 * i]!, numbers[2 * i + 1]!];
  return positions;
}

/** Views of `count` equal parts of `values`. */
export function parts(values: Float64Array, count: number): Float64Array[] {
  const size = values.length / count;
  return Array.from({ length: count }, (_, i) => values.subarray(i * size, (i + 1) * size));
}

function cellsAlong(waypoints: Uint32Array, steps: number): Position[] {
  const cells = new Array<Position>(steps + 1);
  let x = waypoints[0]!;
  let y = waypoints[1]!;
  cells[0] = [x, y];
  for (let step = 1, next = 2; step <= steps; step++) {
    x += Math.sign(waypoints[next]! - x);
    y += Math.sign(waypoints[next + 1]! - y);
    cells[step] = [x, y];
    if (x === waypoints[next] && y === waypoints[next + 1]) next += 2;
  }
  return cells;
}

/** Lists the cells when they are first read, as `JSON.stringify` and `postMessage` do too. */
function deferCells(route: Omit<Route, "cells">, waypoints: Uint32Array, steps: number): Route {
  let cells: Position[] | undefined;
  return Object.defineProperty(route, "cells", {
    get: () => (cells ??= cellsAlong(waypoints, steps)),
    set: (given: Position[]) => {
      cells = given;
    },
    enumerable: true,
    configurable: true,
  }) as Route;
}

export function makeRoute(
  found: boolean,
  turns: number,
  steps: number,
  length: number,
  cost: number,
  time: number | undefined,
  startHeading: number,
  endHeading: number,
  commands: string,
  waypoints: Uint32Array,
  stops: Uint32Array,
  poses: Float64Array,
  defersCells: boolean,
): Route {
  const route: Omit<Route, "cells"> & Partial<Route> = {
    status: found ? "found" : "closest",
    turns,
    steps,
    length,
    cost,
    time: time ?? null,
    start: [waypoints[0]!, waypoints[1]!],
    end: [waypoints[waypoints.length - 2]!, waypoints[waypoints.length - 1]!],
    startHeading: HEADINGS[startHeading]!,
    endHeading: HEADINGS[endHeading]!,
    commands,
    stops: stops.length > 0 ? [...stops] : [],
    waypoints: pairs(waypoints),
  };
  if (poses.length > 0) route.poses = parts(poses, poses.length / 3).map(([x, y, yaw]) => [x!, y!, yaw!]);
  if (defersCells) return deferCells(route, waypoints.slice(), steps);
  route.cells = cellsAlong(waypoints, steps);
  return route as Route;
}

export function makeReachable(cells: Uint32Array, values: Float64Array): Reachable {
  return { cells: pairs(cells), values: values.slice() };
}

export function makeLayout(routes: (Route | null)[], crossings: Uint32Array, total: number): Layout {
  return Object.assign(routes, { ids: [], crossings: [...crossings], total });
}
