/** Gives each end of a wire a port of its own on its side. */

import type { Point, Position, Side } from "../types.js";
import type { Lattice, Lead } from "./lattice.js";
import { bySide } from "./lines.js";
import { AXES, border, type End, type Link, middle, OPPOSITE, type Rectangle } from "./scene.js";

/** A wire between boxes so near to each other that it has no two cells for a search. */
export interface Bridge {
  points: [Point, Point];
  cells: Position[];
}

/** How a wire is laid: by a search between two leads, as a bridge, or not at all. */
export type Plan = [Lead, Lead] | Bridge | undefined;

/** An end whose side is known. */
interface Terminal extends End {
  side: Side;
  /** Ports on one side are put in the order of this, so that their wires need not cross. */
  bearing: [angle: number, tieBreak: number];
  line?: number | undefined;
  lead?: Lead | undefined;
}

/** The lines on which a wire could run straight from this `side` of its first box, the most central first. */
export function* straightLines(
  lattice: Lattice,
  [from, to]: Link,
  side: Side,
): Generator<[line: number, cells: Position[]]> {
  const others = new Set(lattice.linesFor(to, side));
  const shared = lattice.linesFor(from, side).filter((line) => others.has(line));
  const centre = middle([shared[0]!, shared.at(-1)!]);
  for (const line of shared.sort((a, b) => Math.abs(a - centre) - Math.abs(b - centre))) {
    const cells = lattice.cellsBetween(from.box, side, to.box, line);
    if (cells) yield [line, cells];
  }
}

/** The point just outside a side's port, or its middle, on one axis. */
function anchor({ box, side, fixed }: End, axis: 0 | 1): number {
  const { along, sign } = AXES[side!];
  return axis === along ? (fixed ?? middle(box[axis])) : border(box, side!) + sign;
}

/** The angle rises with the coordinate along the side, and is 0 straight ahead. */
function terminal(end: End, other: End, tieBreak: number): Terminal {
  const side = end.side!;
  const { along, out, sign } = AXES[side];
  const offset = (axis: 0 | 1) => anchor(other, axis) - anchor(end, axis);
  // Wires between the same two sides run as a ribbon: the one on the left stays on the left.
  const rightward = side === "N" || side === "E" ? 1 : -1;
  return { ...end, side, bearing: [Math.atan2(offset(along), sign * offset(out)), tieBreak * rightward] };
}

function byBearing(a: Terminal, b: Terminal): number {
  return a.bearing[0] - b.bearing[0] || a.bearing[1] - b.bearing[1];
}

class Planner {
  /** The ends on each end's side, by their bearings. */
  private readonly neighbours = new Map<Terminal, Terminal[]>();
  readonly sides: Terminal[][];

  constructor(
    private readonly lattice: Lattice,
    terminals: Terminal[],
  ) {
    this.sides = bySide(terminals).map((ends) => ends.sort(byBearing));
    for (const ends of this.sides) for (const end of ends) this.neighbours.set(end, ends);
    for (const end of terminals) if (end.fixed !== undefined) end.line = lattice.lineAt(end.side, end.fixed);
  }

  /** Puts an end on a line, and gives it a lead if there is room for one. */
  place(end: Terminal, line: number): void {
    end.line = line;
    end.lead = this.lattice.lead(end.box, end.side, line);
    if (end.lead) this.lattice.take(end.lead.cell);
  }

  /** Whether the end can take a line, and leave its neighbours lines in their order on either hand. */
  private leavesRoom(end: Terminal, line: number): boolean {
    if (end.fixed !== undefined) return true;
    const ends = this.neighbours.get(end)!;
    const lines = this.lattice.linesAcross(end.box, end.side);
    const rank = ends.indexOf(end);
    const isInOrder = (other: Terminal, i: number) =>
      other.line === undefined || Math.sign(i - rank) * (other.line - line) >= Math.abs(i - rank);
    return (
      line - lines[0]! >= rank && lines.at(-1)! - line >= ends.length - 1 - rank && ends.every(isInOrder)
    );
  }

  /** Puts both ends on one line, if they face each other across free room. It gives a bridge if that is all the wire. */
  straighten([from, to]: [Terminal, Terminal]): Bridge | undefined {
    if (to.side !== OPPOSITE[from.side]) return undefined;
    const isFree = (end: Terminal, line: number) =>
      this.neighbours.get(end)!.every((other) => other === end || other.line !== line);
    for (const [line, cells] of straightLines(this.lattice, [from, to], from.side)) {
      if (!isFree(from, line) || !isFree(to, line)) continue;
      if (cells.length < 2) {
        from.line = to.line = line;
        for (const cell of cells) this.lattice.take(cell);
        return {
          points: [this.lattice.port(from.box, from.side, line), this.lattice.port(to.box, to.side, line)],
          cells,
        };
      }
      if (!this.leavesRoom(from, line) || !this.leavesRoom(to, line)) continue;
      this.place(from, line);
      this.place(to, line);
      break;
    }
    return undefined;
  }

  /** Spreads a side's remaining ends evenly over its free lines, in order among those that have a line if that fits. */
  spread(ends: Terminal[]): void {
    const { box, side } = ends[0]!;
    const isFree = (line: number) =>
      ends.every((end) => end.line !== line) && this.lattice.lead(box, side, line);
    const free = this.lattice.linesAcross(box, side).filter(isFree);
    const pins = ends.flatMap((end) => end.line ?? []).sort((a, b) => a - b);
    const between = (gap: number) => free.filter((line) => !(line < pins[gap - 1]! || line > pins[gap]!));
    const groups: [ends: Terminal[], lines: number[]][] = [[[], between(0)]];
    for (const end of ends) {
      if (end.line === undefined) groups.at(-1)![0].push(end);
      else groups.push([[], between(groups.length)]);
    }
    const fits = groups.every(([group, lines]) => group.length <= lines.length);
    for (const [group, lines] of fits ? groups : [[groups.flatMap(([group]) => group), free] as const]) {
      const placed = group.slice(0, lines.length);
      const stride = (lines.length + 1) / (placed.length + 1);
      for (const [i, end] of placed.entries()) this.place(end, lines[Math.round((i + 1) * stride) - 1]!);
    }
  }
}

export function planPorts(lattice: Lattice, boxes: Rectangle[], links: Link[]): Plan[] {
  const ranks = new Map(boxes.map((box, rank) => [box, rank]));
  const pairs = links.map(([from, to], index): [Terminal, Terminal] | undefined => {
    if (!from.side || !to.side) return undefined;
    // The ribbon's left is told from the same end for all its wires, whichever way each one runs.
    const isForward =
      (ranks.get(from.box)! - ranks.get(to.box)! || from.side.localeCompare(to.side, "en")) <= 0;
    const tieBreak = isForward ? index + 1 : -index - 1;
    return [terminal(from, to, tieBreak), terminal(to, from, -tieBreak)];
  });
  const terminals = pairs.flatMap((pair) => pair ?? []);
  const planner = new Planner(lattice, terminals);
  const isFixed = (end: Terminal) => end.fixed !== undefined;
  const bridges = new Map<[Terminal, Terminal], Bridge | undefined>();
  // Fixed ports have no other line to go to, so they come first.
  for (const pair of pairs) if (pair?.some(isFixed)) bridges.set(pair, planner.straighten(pair));
  for (const pair of pairs) {
    for (const end of pair && !bridges.get(pair) ? pair : [])
      if (isFixed(end) && !end.lead) planner.place(end, end.line!);
  }
  for (const pair of pairs) if (pair && !pair.some(isFixed)) bridges.set(pair, planner.straighten(pair));
  for (const ends of planner.sides) planner.spread(ends);
  return pairs.map(
    (pair) => pair && (bridges.get(pair) ?? (pair[0].lead && pair[1].lead && [pair[0].lead, pair[1].lead])),
  );
}
