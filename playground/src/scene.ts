/** Everything that a link holds. A scene never changes: an edit makes a new one. */

import * as v from "valibot";
import type { Floor } from "./routes/floor";

export const HEADINGS = ["N", "NE", "E", "SE", "S", "SW", "W", "NW"] as const;
export const SIDES = ["N", "E", "S", "W"] as const;
export const STEPS = { N: { x: 0, y: -1 }, E: { x: 1, y: 0 }, S: { x: 0, y: 1 }, W: { x: -1, y: 0 } };

export const MOST_TURN_COST = 30;
export const MOST_RADIUS = 20;
export const MOST_STOPS = 16;
export const MOST_MARGIN = 40;
export const MOST_BOXES = 200;
export const MOST_WIRES = 500;
export const LONGEST_NAME = 80;
/** In pixels: how far a box may lie from the origin, and how small and large it may be. */
export const FARTHEST_BOX = 10_000;
export const BOX_SIZES = [20, 1000] as const;

const between = (least: number, most: number) => v.pipe(v.number(), v.minValue(least), v.maxValue(most));
const Count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const Name = v.pipe(v.string(), v.maxLength(LONGEST_NAME));

const Place = v.object({ x: Count, y: Count, facing: v.nullable(v.picklist(HEADINGS)) });

const Settings = v.object({
  minimize: v.picklist(["cost", "turns", "length"]),
  turnCost: between(0, MOST_TURN_COST),
  diagonal: v.boolean(),
  radius: between(0, MOST_RADIUS),
  anyOrder: v.boolean(),
  /** Set by picking a point of the trade-off. */
  maxTurns: v.nullable(Count),
});

const Box = v.object({
  id: Count,
  label: Name,
  x: between(-FARTHEST_BOX, FARTHEST_BOX),
  y: between(-FARTHEST_BOX, FARTHEST_BOX),
  width: between(...BOX_SIZES),
  height: between(...BOX_SIZES),
});
const Port = v.object({ box: Count, side: v.nullable(v.picklist(SIDES)) });
const Wire = v.object({ id: Count, from: Port, to: Port });

const hasDistinctIds = (items: { id: number }[]) => new Set(items.map(({ id }) => id)).size === items.length;

const Diagram = v.pipe(
  v.object({
    boxes: v.pipe(v.array(Box), v.maxLength(MOST_BOXES)),
    wires: v.pipe(v.array(Wire), v.maxLength(MOST_WIRES)),
    margin: between(0, MOST_MARGIN),
  }),
  v.check(({ boxes, wires }) => {
    const isBox = (port: { box: number }) => boxes.some(({ id }) => id === port.box);
    return (
      hasDistinctIds(boxes) &&
      hasDistinctIds(wires) &&
      wires.every(({ from, to }) => isBox(from) && isBox(to))
    );
  }),
);

/** A scene but for its floor. */
export const Outline = v.object({
  view: v.picklist(["routes", "wires"]),
  /** That of the map. */
  name: Name,
  /** The start, the stops and the goal. */
  places: v.pipe(v.array(Place), v.minLength(2), v.maxLength(MOST_STOPS + 2)),
  settings: Settings,
  showsField: v.boolean(),
  diagram: Diagram,
});

export type Place = v.InferOutput<typeof Place>;
export type Settings = v.InferOutput<typeof Settings>;
export type Box = v.InferOutput<typeof Box>;
export type Port = v.InferOutput<typeof Port>;
export type Wire = v.InferOutput<typeof Wire>;
export type Diagram = v.InferOutput<typeof Diagram>;
export type Scene = v.InferOutput<typeof Outline> & { floor: Floor };

export function clamp(value: number, least: number, most: number): number {
  return Math.min(Math.max(value, least), most);
}
