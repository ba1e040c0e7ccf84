/** What a path or a drawing is like, told from its points alone. */

import type { Point } from "../../js/dist/index.js";
import { sum } from "./measure.js";

/** Pixels. libavoid's nudging solves for positions, which leaves rounding errors. */
const TOLERANCE = 1e-3;

/** A straight stretch from `low` to `high` on its axis, and `at` on the other. A slanted one has no axis. */
interface Run {
  axis: 0 | 1 | undefined;
  at: number;
  low: number;
  high: number;
}

/** Repeated points and those in the middle of a run are dropped. */
function corners(points: Point[]): Point[] {
  const sign = (offset: number) => (Math.abs(offset) < TOLERANCE ? 0 : Math.sign(offset));
  const kept = points.slice(0, 1);
  let heading = "";
  for (const point of points) {
    const last = kept.at(-1)!;
    const next = `${sign(point[0] - last[0])} ${sign(point[1] - last[1])}`;
    if (next === "0 0") continue;
    if (next === heading) kept.pop();
    kept.push(point);
    heading = next;
  }
  return kept;
}

export function runs(points: Point[]): Run[] {
  return corners(points).flatMap((a, index, all) => {
    const b = all[index + 1];
    if (!b) return [];
    const axis = ([0, 1] as const).find((along) => Math.abs(a[1 - along]! - b[1 - along]!) < TOLERANCE);
    if (axis === undefined)
      return { axis, at: Number.NaN, low: 0, high: Math.hypot(a[0] - b[0], a[1] - b[1]) };
    return { axis, at: a[1 - axis]!, low: Math.min(a[axis], b[axis]), high: Math.max(a[axis], b[axis]) };
  });
}

const spans = ({ low, high }: Run, at: number) => low + TOLERANCE < at && at < high - TOLERANCE;
const cross = (a: Run, b: Run) => a.axis !== b.axis && spans(a, b.at) && spans(b, a.at);
const overlap = (a: Run, b: Run) =>
  a.axis === b.axis &&
  Math.abs(a.at - b.at) < TOLERANCE &&
  Math.min(a.high, b.high) - Math.max(a.low, b.low) > TOLERANCE;

export type Drawing = (Point[] | null)[];

/** A crossing is inside a run of each of two wires. `overlaps` counts the pairs of wires that share a stretch. */
export function inspect(drawing: Drawing) {
  const wires = drawing.flatMap((points) => (points ? [runs(points)] : []));
  const pairs = wires.flatMap((a, index) => wires.slice(0, index).map((b) => [a, b] as const));
  return {
    unrouted: drawing.length - wires.length,
    bends: wires.flat().length - wires.length,
    length: sum(wires.flat().map(({ low, high }) => high - low)),
    crossings: sum(pairs.flatMap(([a, b]) => a.map((run) => b.filter((other) => cross(run, other)).length))),
    overlaps: pairs.filter(([a, b]) => a.some((run) => b.some((other) => overlap(run, other)))).length,
    slanted: wires.flat().filter(({ axis }) => axis === undefined).length,
  };
}
