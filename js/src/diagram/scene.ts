/** A diagram that has been checked, with its geometry by axis so that the four sides share their code. */

import { outOfRange, RookpathError, wrongType } from "../errors.js";
import type { Side } from "../types.js";
import { finite, flag, id, isAbsent, isRecord, list, onlyKnown, record, text } from "../values.js";

const DEFAULT_PITCH = 10;
const TURN_COST_IN_PITCHES = 5;
const HIGHEST_COST_IN_PITCHES = 1e6;
/** So many pitches from the origin, doubles still tell a millionth of a pitch apart. */
const FARTHEST_IN_PITCHES = 1e9;

/** 0 is x, and 1 is y. */
export type Axis = 0 | 1;
export type Span = [low: number, high: number];
export type Rectangle = [x: Span, y: Span];

export const SIDES: readonly Side[] = ["N", "E", "S", "W"];
export const OPPOSITE = { N: "S", E: "W", S: "N", W: "E" } as const;

/** For each side the axis that runs `along` it, the one that points `out` of it, and the `sign` of that direction. */
export const AXES: Record<Side, { along: Axis; out: Axis; sign: 1 | -1 }> = {
  N: { along: 0, out: 1, sign: -1 },
  E: { along: 1, out: 0, sign: 1 },
  S: { along: 0, out: 1, sign: 1 },
  W: { along: 1, out: 0, sign: -1 },
};

export function border(box: Rectangle, side: Side): number {
  const { out, sign } = AXES[side];
  return box[out][sign > 0 ? 1 : 0];
}

/** The pair that has `along` on the axis along `side`, and `out` on the other. */
export function onSide(side: Side, along: number, out: number): [number, number] {
  return AXES[side].along === 0 ? [along, out] : [out, along];
}

export function middle([low, high]: Span): number {
  return (low + high) / 2;
}

/** One end of a wire. What the user left open is filled in as it is chosen. */
export interface End {
  box: Rectangle;
  side: Side | undefined;
  /** The port's coordinate along the side, if the user fixed it. */
  fixed: number | undefined;
  /** The side that it had in each earlier attempt that left its wire out. */
  failures: Side[];
}

export type Link = [from: End, to: End];

export interface Scene {
  boxes: Rectangle[];
  links: Link[];
  pitch: number;
  margin: number;
  /** The lines for each pitch, in the narrow corridors between boxes. */
  density: number;
  /** For `grid.wires`, in pitches. */
  costs: { turnCost: number; crossingCost: number | null; noCrossings: boolean };
}

function positive(name: string, value: unknown): number {
  const given = finite(name, value);
  if (given > 0) return given;
  throw outOfRange(name, "above 0", given);
}

function length(name: string, value: unknown): number {
  const given = finite(name, value);
  if (given >= 0) return given;
  throw outOfRange(name, "0 or more", given);
}

function readBoxes(given: unknown, reach: number): Map<string, Rectangle> {
  const boxes = new Map<string, Rectangle>();
  for (const [index, entry] of list("boxes", given).entries()) {
    const name = `boxes[${index}]`;
    const box = record(name, entry);
    const span = (start: string, size: string): Span => {
      const low = finite(`${name}.${start}`, box[start]);
      const high = low + positive(`${name}.${size}`, box[size]);
      if (Math.max(-low, high) <= reach) return [low, high];
      throw new RookpathError(
        `\`${name}\` lies beyond the limit of ${FARTHEST_IN_PITCHES} pitches from the origin`,
        "limit",
      );
    };
    const key = id(`${name}.id`, box.id);
    if (boxes.has(key))
      throw new RookpathError(`\`${name}.id\`: an earlier box is ${JSON.stringify(key)} too`);
    boxes.set(key, [span("x", "width"), span("y", "height")]);
  }
  return boxes;
}

function readEnd(name: string, given: unknown, boxes: Map<string, Rectangle>): End {
  if (!isRecord(given)) throw wrongType(name, 'an object such as { box: "a" }', given);
  const end = onlyKnown(given, ["box", "side", "at"], ` of \`${name}\``);
  const key = id(`${name}.box`, end.box);
  const box = boxes.get(key);
  if (!box) throw new RookpathError(`\`${name}.box\`: no box has the id ${JSON.stringify(key)}`);
  if (isAbsent(end.side)) {
    if (isAbsent(end.at)) return { box, side: undefined, fixed: undefined, failures: [] };
    throw new RookpathError(`\`${name}.at\` needs a \`side\``);
  }
  const side = text(`${name}.side`, end.side).toUpperCase() as Side;
  if (!SIDES.includes(side))
    throw outOfRange(`${name}.side`, '"N", "E", "S" or "W"', JSON.stringify(end.side));
  if (isAbsent(end.at)) return { box, side, fixed: undefined, failures: [] };
  const [low, high] = box[AXES[side].along];
  const at = finite(`${name}.at`, end.at);
  if (at < 0 || low + at > high)
    throw outOfRange(`${name}.at`, `from 0 to the length of the side, ${high - low}`, at);
  return { box, side, fixed: low + at, failures: [] };
}

function refuseSharedPorts(links: Link[]): void {
  const owners = new Map<Rectangle, Map<string, string>>();
  for (const [index, link] of links.entries()) {
    for (const [which, { box, side, fixed }] of link.entries()) {
      if (!side || fixed === undefined) continue;
      const ports = owners.get(box) ?? new Map<string, string>();
      // A port is told by its point, since two sides share a corner.
      const port = String(onSide(side, fixed, border(box, side)));
      const name = `\`wires[${index}].${which === 0 ? "from" : "to"}\``;
      if (ports.has(port))
        throw new RookpathError(`${ports.get(port)} and ${name} are one port; give each its own \`at\``);
      owners.set(box, ports.set(port, name));
    }
  }
}

/** Boxes and wires may have further properties, such as labels. */
export function readScene(given: unknown): Scene {
  const known = ["boxes", "wires", "pitch", "margin", "turnCost", "crossingCost", "noCrossings"];
  const diagram = onlyKnown(record("diagram", given), known);
  const pitch = positive("pitch", diagram.pitch ?? DEFAULT_PITCH);
  const margin = length("margin", diagram.margin ?? pitch);
  const reach = FARTHEST_IN_PITCHES * pitch;
  if (margin > reach) throw outOfRange("margin", `at most ${FARTHEST_IN_PITCHES} pitches`, margin);
  const boxes = readBoxes(diagram.boxes, reach);
  const links = list("wires", diagram.wires).map((entry, index): Link => {
    const { from, to } = record(`wires[${index}]`, entry);
    return [readEnd(`wires[${index}].from`, from, boxes), readEnd(`wires[${index}].to`, to, boxes)];
  });
  refuseSharedPorts(links);
  const inPitches = (name: string) => {
    if (isAbsent(diagram[name])) return null;
    const pixels = length(name, diagram[name]);
    if (pixels / pitch <= HIGHEST_COST_IN_PITCHES) return pixels / pitch;
    throw outOfRange(name, `at most ${HIGHEST_COST_IN_PITCHES} pitches`, pixels);
  };
  const noCrossings = flag("noCrossings", diagram.noCrossings ?? false);
  const turnCost = inPitches("turnCost") ?? TURN_COST_IN_PITCHES;
  const crossingCost = inPitches("crossingCost");
  return {
    boxes: [...boxes.values()],
    links,
    pitch,
    margin,
    density: 1,
    costs: { turnCost, crossingCost, noCrossings },
  };
}
