/**
 * The lines that wires run on, across one axis. They are the multiples of the pitch, thinned where nothing lies for a
 * long way, and with a line added wherever a port or a corridor needs one. A wire takes its coordinates from them,
 * which is why its segments are exactly horizontal or vertical.
 */

import { RookpathError } from "../errors.js";
import { AXES, type Axis, type End, middle, type Rectangle, type Scene, type Span } from "./scene.js";

/** Coordinates that are so many pitches apart differ only by rounding. */
export const ROUNDING = 1e-6;
/** With more lines than this, the longest gaps between borders of boxes are thinned. */
const LINES_BEFORE_THINNING = 2048;
/** A thinned gap keeps this many, or one for each wire if that is more. */
const LEAST_LINES_IN_A_GAP = 16;
/** The lines around a whole diagram, beside those that its wires are expected to need. */
const SPARE_LINES = 4;
/** That of a grid's side. */
const MOST_LINES = 65_536;

/** How far from a box no wire may be: its margin but for rounding, and never nothing. */
export function reachOf({ pitch, margin }: Scene): number {
  return Math.max(margin - ROUNDING * pitch, ROUNDING * pitch);
}

/** The part of a side where ports are put: half a pitch short of its corners, or its middle half if that is more. */
export function portSpan([low, high]: Span, pitch: number): Span {
  const inset = Math.min(pitch * (0.5 - 2 * ROUNDING), (high - low) / 4);
  return [low + inset, high - inset];
}

/** How many of the rising `lines` lie below `limit`. */
export function countBelow(lines: readonly number[], limit: number): number {
  let [low, high] = [0, lines.length];
  while (low < high) {
    const half = (low + high) >> 1;
    if (lines[half]! < limit) low = half + 1;
    else high = half;
  }
  return low;
}

/** The indices from the first line inside a span to just after the last. A negative `inset` takes in its ends. */
export function inside(lines: readonly number[], [low, high]: Span, inset: number): Span {
  const first = countBelow(lines, low + inset);
  return [first, Math.max(first, countBelow(lines, high - inset))];
}

/** The ends on each side of each box, for those whose side is known. */
export function bySide<T extends End>(ends: T[]): T[][] {
  const boxes = new Map<Rectangle, Partial<Record<string, T[]>>>();
  for (const end of ends) {
    if (!end.side) continue;
    const sides = boxes.get(end.box) ?? {};
    boxes.set(end.box, sides);
    sides[end.side] ??= [];
    sides[end.side]!.push(end);
  }
  return [...boxes.values()].flatMap((sides) => Object.values(sides) as T[][]);
}

function multiples({ boxes, links, pitch, margin }: Scene, axis: Axis, lanes: number): number[] {
  const borders = boxes.flatMap((box) => {
    const [low, high] = box[axis];
    return [low - margin, low, high, high + margin].map((at) => Math.ceil(at / pitch - ROUNDING));
  });
  borders.sort((a, b) => a - b);
  const marks = [borders[0]! - lanes, ...borders, borders.at(-1)! + lanes];
  const counts = marks.slice(1).map((mark, i) => mark - marks[i]!);
  const total = (most: number) => counts.reduce((sum, count) => sum + Math.min(count, most), 0);
  const least = Math.max(LEAST_LINES_IN_A_GAP, links.length);
  let most = LINES_BEFORE_THINNING;
  while (total(most) > LINES_BEFORE_THINNING && most / 2 >= least) most /= 2;
  if (total(most) > MOST_LINES) {
    const cause = `the diagram needs more lines than the limit of ${MOST_LINES} a side; give a larger \`pitch\``;
    throw new RookpathError(cause, "limit");
  }
  const lines: number[] = [];
  for (const [i, count] of counts.entries()) {
    const [first, kept] = [marks[i]!, Math.min(count, most)];
    // The first and the last stay, since ports lie on them.
    for (let k = 0; k < kept; k++)
      lines.push((first + Math.round((k * (count - 1)) / (kept - 1 || 1))) * pitch);
  }
  return lines;
}

/** The room between the margins of each two boxes that face each other, where it is under `widest`. */
function corridors(scene: Scene, axis: Axis, widest: number): Span[] {
  const [reach, across] = [reachOf(scene), axis === 0 ? 1 : 0] as const;
  const spans: Span[] = [];
  for (const a of scene.boxes) {
    for (const b of scene.boxes) {
      const [low, high] = [a[axis][1] + reach, b[axis][0] - reach];
      if (high - low <= ROUNDING * scene.pitch || high - low >= widest) continue;
      const offset = Math.max(a[across][0] - b[across][1], b[across][0] - a[across][1]);
      if (offset < 2 * reach) spans.push([low, high]);
    }
  }
  return spans;
}

/** The lines that the scene's density puts between the multiples, inside some spans. */
function fractions({ pitch, density }: Scene, spans: Span[]): number[] {
  const spacing = pitch / density;
  const indices = new Set<number>();
  for (const [low, high] of spans)
    for (let i = Math.ceil(low / spacing); i * spacing < high; i++) if (i % density !== 0) indices.add(i);
  return Array.from(indices, (i) => i * spacing);
}

/** Halves the widest gaps inside `span` until `count` lines cross it, if it has room for them. */
function subdivide(lines: number[], span: Span, count: number, rounding: number): void {
  for (;;) {
    const [first, end] = inside(lines, span, rounding);
    if (end - first >= count) return;
    const marks = [span[0], ...lines.slice(first, end), span[1]];
    const gaps = marks.slice(1).map((high, i): Span => [marks[i]!, high]);
    const widest = gaps.reduce((best, gap) => (gap[1] - gap[0] > best[1] - best[0] ? gap : best));
    if (widest[1] - widest[0] < 4 * rounding) return;
    lines.splice(first + gaps.indexOf(widest), 0, middle(widest));
  }
}

/** The rising coordinates on `axis`. The scene has a box. */
export function linesOf(scene: Scene, axis: Axis): number[] {
  const { boxes, links, pitch } = scene;
  const rounding = ROUNDING * pitch;
  const sides = bySide(links.flat());
  const busiest = sides.reduce((most, ends) => Math.max(most, ends.length), 0);
  const lanes = SPARE_LINES + busiest + Math.ceil(Math.sqrt(links.length));
  const along = sides.filter(([end]) => AXES[end!.side!].along === axis);

  const fixed = along.flat().flatMap((end) => end.fixed ?? []);
  fixed.sort((a, b) => a - b);
  const distinct = fixed.filter((at, i) => i === 0 || at - fixed[i - 1]! > rounding);
  const isClear = (spacing: number) => (line: number) =>
    countBelow(fixed, line - spacing / 2 + rounding) === countBelow(fixed, line + spacing / 2 - rounding);
  const narrow = corridors(scene, axis, lanes * pitch);
  const lines = [
    ...multiples(scene, axis, lanes).filter(isClear(pitch)),
    ...fractions(scene, narrow).filter(isClear(pitch / scene.density)),
    ...distinct,
  ].sort((a, b) => a - b);

  // A box that no line crosses would block nothing, and have no port.
  for (const box of boxes)
    subdivide(
      lines,
      portSpan(box[axis], pitch),
      1,
      Math.min(rounding, (box[axis][1] - box[axis][0]) / 16) || Infinity,
    );
  for (const ends of along) subdivide(lines, portSpan(ends[0]!.box[axis], pitch), ends.length, rounding);
  for (const span of narrow) subdivide(lines, span, 1, 0);
  return lines;
}
