/** Reads a map into a floor, in the worker. */

import { Grid, type Position, type ReadOptions, type Side } from "rookpath";
import type { Point } from "../camera";
import { type Place, SIDES } from "../scene";
import {
  emptyFloor,
  exitMark,
  type Floor,
  fits,
  indexOf,
  LONGEST_SIDE,
  laneMark,
  MOST_CELLS,
  markedCells,
  OPPOSITE,
  PLAIN,
  stepFrom,
  WALL,
} from "./floor";

/** No map within the playground's limits is larger, even as text. */
const LARGEST_FILE = 1 << 29;
/** How many free cells are tried, in search of the largest region. */
const SAMPLES = 5;

export interface Reading {
  floor: Floor;
  places: Place[];
  notes: string[];
}

/** Marks the lanes whose steps are all closed, in place of those steps. What is left are thin walls. */
function findLanes(floor: Floor): void {
  const [exits, cells] = [floor.marks, markedCells(floor)];
  floor.marks = exits.slice();
  const isClosed = (cell: Point, side: Side, outside: boolean) => {
    const index = indexOf(floor, cell);
    return index === undefined ? outside : Boolean(exits[index]! & exitMark(side));
  };
  for (const cell of cells) {
    const index = indexOf(floor, cell)!;
    const lane = SIDES.find((side) => {
      const back = OPPOSITE[side];
      const isClosedBackward = isClosed(cell, back, true) && isClosed(stepFrom(cell, side), back, true);
      return isClosedBackward && !isClosed(cell, side, false) && !isClosed(stepFrom(cell, back), side, false);
    });
    if (!lane || floor.weights[index] !== PLAIN) continue;
    for (const end of [index, indexOf(floor, stepFrom(cell, lane))])
      if (end !== undefined) floor.marks[end]! &= ~exitMark(OPPOSITE[lane]);
    floor.marks[index]! |= laneMark(lane);
  }
}

function floorOf(grid: Grid): Floor {
  const floor = emptyFloor(grid.width, grid.height);
  for (const [i, weight] of grid.toWeights().entries())
    floor.weights[i] = weight < Infinity ? Math.round(weight * PLAIN) : WALL;
  if (grid.countClosedSteps() === 0) return floor;
  for (let i = 0; i < floor.marks.length; i++) {
    for (const side of grid.closedExits([i % grid.width, Math.floor(i / grid.width)]))
      floor.marks[i]! |= exitMark(side);
  }
  findLanes(floor);
  return floor;
}

/** The cell that is farthest from `start`, and how many can be reached. */
function farthest(grid: Grid, start: Position): { cell: Position; count: number } {
  const values = grid.field({ start, minimize: "length" });
  let [best, count] = [start[1] * grid.width + start[0], 0];
  for (let i = 0; i < values.length; i++) {
    if (values[i] === Infinity) continue;
    count++;
    if (values[i]! > values[best]!) best = i;
  }
  return { cell: [best % grid.width, Math.floor(best / grid.width)], count };
}

/** The map's first markers, or else two cells that lie far apart. */
function endsOf(grid: Grid, { width, weights }: Floor): Position[] {
  const [goal] = grid.goals;
  let [start] = grid.starts;
  if (!start) {
    const firsts = Array.from({ length: SAMPLES }, (_, i) => Math.floor((weights.length * i) / SAMPLES));
    const free = firsts
      .map((first) => weights.findIndex((weight, i) => i >= first && weight !== WALL))
      .filter((i) => i >= 0);
    const seeds = goal ? [goal] : free.map((i): Position => [i % width, Math.floor(i / width)]);
    start = seeds.map((seed) => farthest(grid, seed)).sort((a, b) => b.count - a.count)[0]?.cell;
  }
  const ends = [start!, goal ?? farthest(grid, start!).cell];
  return grid.starts.length > 0 || goal
    ? ends
    : ends.sort(([x, y], [otherX, otherY]) => x + y - otherX - otherY);
}

function readingOf(grid: Grid, name = "the map"): Reading {
  try {
    if (grid.freeCount === 0) throw new Error(`${name} has no free cell`);
    if (!fits(grid.width, grid.height)) {
      const limits = `${LONGEST_SIDE.toLocaleString("en")} cells a side and ${MOST_CELLS.toLocaleString("en")} in all`;
      throw new Error(
        `${name} is ${grid.width} by ${grid.height} cells, and the playground takes up to ${limits}`,
      );
    }
    const [floor, notes] = [floorOf(grid), [...grid.notes]];
    if (grid.starts.length > 1 || grid.goals.length > 1)
      notes.push("the playground takes the first start and the first goal");
    if (grid.resolution) notes.push(`lengths here are in cells, of ${grid.resolution} m each`);
    return { floor, notes, places: endsOf(grid, floor).map(([x, y]) => ({ x, y, facing: null })) };
  } finally {
    grid.free();
  }
}

export function readText({ text, options }: { text: string; options: ReadOptions }): Reading {
  return readingOf(Grid.fromText(text, options));
}

/** One map, or a ROS map's YAML file and its image. */
export async function readFiles({
  files,
  options,
}: {
  files: File[];
  options: ReadOptions;
}): Promise<Reading & { name: string }> {
  const descriptions = files.filter(({ name }) => /\.ya?ml$/i.test(name));
  const [main, ...others] = descriptions.length > 0 ? descriptions : files;
  if (!main || others.length > 0)
    throw new Error("Open one map at a time, or a ROS .yaml file together with its image.");
  const large = files.find(({ size }) => size > LARGEST_FILE);
  if (large) throw new Error(`${large.name} is over the playground's limit of ${LARGEST_FILE >> 20} MiB.`);
  const contents = new Map(
    await Promise.all(files.map(async (file) => [file.name, await file.arrayBuffer()] as const)),
  );
  const image = (path: string) => {
    const name = path.split(/[/\\]/).at(-1)!;
    if (!contents.has(name))
      throw new Error(`${main.name} names the image ${name}. Pick or drop both files together.`);
    return contents.get(name);
  };
  const { readMap } = await import("rookpath/files");
  return {
    ...readingOf(readMap(contents.get(main.name)!, { ...options, name: main.name, image }), main.name),
    name: main.name,
  };
}
