/** Seeded diagrams like the example, as dense as it is. */

import type { Box, Diagram, Port, Side } from "../../js/dist/index.js";
import { repeat, seeded } from "./measure.js";

export const SIDES: readonly Side[] = ["N", "E", "S", "W"];

/** A diagram that leaves no side and no distance to the router. */
export interface Scene extends Diagram {
  wires: Record<"from" | "to", Port & { side: Side }>[];
  pitch: number;
  margin: number;
}

const PITCH = 10;
/** In pitches. */
const GAP = 4;
const TRIES_PER_BOX = 100;
/** A wire leads to one of so many of the nearest other boxes. */
const NEIGHBOURS = 11;

function scatter(count: number, random: ReturnType<typeof seeded>): Box[] {
  // The example has 12 boxes on 120 by 80 pitches.
  const scale = Math.sqrt(count / 12);
  const pixels = (low: number, high: number) => PITCH * random(low, Math.round(high));
  const gap = GAP * PITCH;
  let boxes: Box[] = [];
  for (let tries = 1; boxes.length < count; tries++) {
    // The first ones have left no room for the rest.
    if (tries % (TRIES_PER_BOX * count) === 0) boxes = [];
    const [width, height] = [pixels(8, 17), pixels(6, 11)];
    const [x, y] = [
      pixels(GAP, 120 * scale - width / PITCH - GAP),
      pixels(GAP, 80 * scale - height / PITCH - GAP),
    ];
    const isApart = (box: Box) =>
      Math.max(x - box.x - box.width, box.x - x - width, y - box.y - box.height, box.y - y - height) >= gap;
    if (boxes.every(isApart)) boxes.push({ id: boxes.length, x, y, width, height });
  }
  return boxes;
}

export function scene(boxCount: number, wireCount: number, seed: number): Scene {
  const random = seeded(seed);
  const boxes = scatter(boxCount, random);
  const ports = new Map<string, number>();
  /** A random side of the box that has room for one more port, a pitch from the others and from the corners. */
  const port = ({ id, width, height }: Box) => {
    const taken = (side: Side) => ports.get(`${id} ${side}`) ?? 0;
    const open = SIDES.filter((side, index) => taken(side) < (index % 2 ? height : width) / PITCH - 1);
    const side = open[random(0, open.length)]!;
    ports.set(`${id} ${side}`, taken(side) + 1);
    return { box: id, side };
  };
  const wires = repeat(wireCount, () => {
    const from = boxes[random(0, boxCount)]!;
    const distance = ({ x, y }: Box) => Math.abs(x - from.x) + Math.abs(y - from.y);
    const nearest = [...boxes].sort((a, b) => distance(a) - distance(b)).slice(1, NEIGHBOURS + 1);
    return { from: port(from), to: port(nearest[random(0, nearest.length)]!) };
  });
  return { boxes, wires, pitch: PITCH, margin: PITCH };
}
