/** The map as the page holds it, to paint on and to draw. */

import type { Side } from "rookpath";
import type { Point } from "../camera";
import { SIDES, STEPS } from "../scene";

/** A browser's canvas holds no more. */
export const LONGEST_SIDE = 16_384;
export const MOST_CELLS = 1 << 24;

/** Weights are in thousandths, to which rookpath rounds them. */
export const PLAIN = 1000;
export const WALL = 0;
const HEAVIEST = 1_000_000 * PLAIN;
const LANE_SHIFT = 4;

export const OPPOSITE = { N: "S", E: "W", S: "N", W: "E" } as const;

/** Both arrays go row by row. */
export interface Floor {
  width: number;
  height: number;
  weights: Uint32Array<ArrayBuffer>;
  /**
   * The low four bits close the exits toward N, E, S and W, which only a file can do. Above them is 1 to 4 for a
   * lane toward those sides. A lane's weight is plain.
   */
  marks: Uint8Array<ArrayBuffer>;
}

export function fits(width: number, height: number): boolean {
  return (
    [width, height].every((side) => Number.isInteger(side) && side > 0 && side <= LONGEST_SIDE) &&
    width * height <= MOST_CELLS
  );
}

export function emptyFloor(width: number, height: number): Floor {
  return {
    width,
    height,
    weights: new Uint32Array(width * height).fill(PLAIN),
    marks: new Uint8Array(width * height),
  };
}

export const exitMark = (side: Side): number => 1 << SIDES.indexOf(side);
export const laneMark = (side: Side): number => (SIDES.indexOf(side) + 1) << LANE_SHIFT;
export const laneOf = (mark: number): Side | undefined => SIDES[(mark >> LANE_SHIFT) - 1];
export const closedExitsOf = (mark: number): Side[] => SIDES.filter((side) => mark & exitMark(side));

/** Whether a floor from outside is one that painting and reading could have made. */
export function isSound({ weights, marks }: Floor): boolean {
  return weights.every(
    (weight, i) =>
      weight <= HEAVIEST && (marks[i]! >> LANE_SHIFT === 0 || (laneOf(marks[i]!) && weight === PLAIN)),
  );
}

/** `undefined` outside the floor. */
export function indexOf({ width, height }: Floor, { x, y }: Point): number | undefined {
  return x >= 0 && y >= 0 && x < width && y < height ? y * width + x : undefined;
}

export function stepFrom({ x, y }: Point, side: Side): Point {
  return { x: x + STEPS[side].x, y: y + STEPS[side].y };
}

type MarkedCell = Point & { mark: number };
const markedLists = new WeakMap<Uint8Array, MarkedCell[]>();

/** The cells that have a mark, in reading order. */
export function markedCells({ width, marks }: Floor): MarkedCell[] {
  if (markedLists.has(marks)) return markedLists.get(marks)!;
  const cells = [];
  for (let i = 0; i < marks.length; i++)
    if (marks[i]) cells.push({ x: i % width, y: Math.floor(i / width), mark: marks[i]! });
  markedLists.set(marks, cells);
  return cells;
}

export interface Paint {
  weight: number;
  lane?: Side;
}

/** A copy with these cells painted, and without the thin walls around them. It is `floor` itself if nothing changes. */
export function painted(floor: Floor, cells: Point[], { weight, lane }: Paint): Floor {
  const copy = { ...floor };
  const set = <Part extends "weights" | "marks">(part: Part, index: number, value: number) => {
    if (copy[part][index] === value) return;
    if (copy[part] === floor[part]) copy[part] = floor[part].slice() as Floor[Part];
    copy[part][index] = value;
  };
  for (const cell of cells) {
    const index = indexOf(floor, cell);
    if (index === undefined) continue;
    set("weights", index, weight);
    set("marks", index, lane ? laneMark(lane) : 0);
    for (const side of SIDES) {
      const beside = indexOf(floor, stepFrom(cell, side));
      if (beside !== undefined) set("marks", beside, copy.marks[beside]! & ~exitMark(OPPOSITE[side]));
    }
  }
  return copy.weights === floor.weights && copy.marks === floor.marks ? floor : copy;
}
