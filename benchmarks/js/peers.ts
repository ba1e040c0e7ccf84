/** PathFinding.js and EasyStar, each called as its documentation says. */

import { createRequire } from "node:module";
import EasyStar from "easystarjs";
import type PathFinding from "pathfinding";
import type { Position } from "../../js/dist/index.js";
import { timed } from "./measure.js";

export type Pair = [Position, Position];

/** The times are in seconds. */
export interface Answer {
  clone: number;
  search: number;
  cells: Position[];
}

export type Ask = (pair: Pair) => Answer;

/** Takes a map's rows, with 1 for a wall. */
export type Peer = (rows: number[][]) => Ask;

const require = createRequire(import.meta.url);

/**
 * Each finder adds its own fields to the grid's nodes. It gets a copy of the library to itself, so that the others
 * do not make its code polymorphic and slower than in a program that uses only one.
 */
function finder(make: (library: typeof PathFinding) => PathFinding.Finder): Peer {
  for (const path of Object.keys(require.cache))
    if (/node_modules[\\/](pathfinding|heap)[\\/]/.test(path)) delete require.cache[path];
  const library: typeof PathFinding = require("pathfinding");
  const made = make(library);
  return (rows) => {
    const grid = new library.Grid(rows);
    return ([start, goal]) => {
      const [clone, copy] = timed(() => grid.clone());
      const [search, cells] = timed(() => made.findPath(...start, ...goal, copy));
      return { clone, search, cells: cells as Position[] };
    };
  };
}

/** Its optimal finders, but for IDA*, which takes exponential time, and Dijkstra's, which add a heap to breadth first. */
export const FINDERS: Record<string, Peer> = {
  "A\\*": finder((library) => new library.AStarFinder()),
  "jump points": finder((library) =>
    library.JumpPointFinder({ diagonalMovement: library.DiagonalMovement.Never }),
  ),
  "breadth first": finder((library) => new library.BreadthFirstFinder()),
  "two-way breadth first": finder((library) => new library.BiBreadthFirstFinder()),
};

export const easyStar: Peer = (rows) => {
  const star = new EasyStar.js();
  star.setGrid(rows);
  star.setAcceptableTiles([0]);
  star.enableSync();
  return ([start, goal]) => {
    let path: { x: number; y: number }[] = [];
    const [search] = timed(() => {
      star.findPath(...start, ...goal, (found) => {
        path = found ?? [];
      });
      star.calculate();
    });
    return { clone: 0, search, cells: path.map(({ x, y }) => [x, y]) };
  };
};

/** The fewest steps by a plain breadth-first search, which decides when two routers differ. */
export function fewestSteps(rows: number[][], [start, goal]: Pair): number | undefined {
  const steps = rows.map((row) => row.map((): number | undefined => undefined));
  const queue = [start];
  steps[start[1]]![start[0]] = 0;
  for (const [x, y] of queue) {
    for (const [u, v] of [
      [x + 1, y],
      [x - 1, y],
      [x, y + 1],
      [x, y - 1],
    ] as const) {
      if (rows[v]?.[u] !== 0 || steps[v]![u] !== undefined) continue;
      steps[v]![u] = steps[y]![x]! + 1;
      queue.push([u, v]);
    }
  }
  return steps[goal[1]]![goal[0]];
}
