/** The floor as an image with a pixel for each cell. */

import type { Palette } from "../palette";
import { type Floor, laneOf, PLAIN, WALL } from "./floor";

/** A weight of this is halfway to the full colour of slow ground, and its inverse to that of quick ground. */
const HALF_WEIGHT = 3;
const FAINTEST = 0.2;

function channels(colour: string): number[] {
  return [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16));
}

/** The four bytes of a pixel with so large a `share` of `colour` over `base`. */
function mix(base: string, colour: string, share: number): number {
  const over = channels(colour);
  const bytes = channels(base).map((channel, i) => channel + (over[i]! - channel) * share);
  return new Uint32Array(new Uint8ClampedArray([...bytes, 255]).buffer)[0]!;
}

export const pixelOf = (colour: string): number => mix(colour, colour, 1);

function colourOf(weight: number, palette: Palette): number {
  if (weight === WALL) return pixelOf(palette.wall);
  const distance = Math.abs(Math.log(weight / PLAIN));
  const depth = distance / (distance + Math.log(HALF_WEIGHT));
  return mix(
    palette.floor,
    weight > PLAIN ? palette.slow : palette.quick,
    depth && FAINTEST + (1 - FAINTEST) * depth,
  );
}

const canvas = document.createElement("canvas");
let drawn: { floor: Floor; palette: Palette } | undefined;

/** Only the rows that differ from those of the last call are drawn again. */
export function groundImage(floor: Floor, palette: Palette): HTMLCanvasElement {
  const { width, height, weights, marks } = floor;
  const before =
    drawn?.palette === palette && canvas.width === width && canvas.height === height
      ? drawn.floor
      : undefined;
  drawn = { floor, palette };
  if (before === floor) return canvas;
  if (!before) Object.assign(canvas, { width, height });
  let [first, end] = [0, weights.length];
  const isSame = (i: number) => weights[i] === before?.weights[i] && marks[i] === before?.marks[i];
  while (first < end && isSame(first)) first++;
  while (first < end && isSame(end - 1)) end--;
  if (first === end) return canvas;

  const top = Math.floor(first / width);
  const image = new ImageData(width, Math.ceil(end / width) - top);
  const pixels = new Uint32Array(image.data.buffer);
  const [colours, lane] = [new Map<number, number>(), pixelOf(palette.lane)];
  for (let i = 0, cell = top * width, last = -1, colour = 0; i < pixels.length; i++, cell++) {
    if (weights[cell] !== last) {
      last = weights[cell]!;
      colour = colours.get(last) ?? colourOf(last, palette);
      colours.set(last, colour);
    }
    pixels[i] = marks[cell] && laneOf(marks[cell]!) ? lane : colour;
  }
  canvas.getContext("2d")!.putImageData(image, 0, top);
  return canvas;
}
