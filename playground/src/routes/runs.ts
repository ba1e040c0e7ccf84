/** A route's runs on the screen. There may be a million, so they are plain numbers. */

import type { Size, View } from "../camera";

/** x and y of its first end, and of its second. */
export const NUMBERS_IN_A_RUN = 4;
/** A run that is so many pixels outside may still show by its width. */
const SLACK = 10;

export function visibleRuns(
  waypoints: Uint16Array,
  { x, y, scale }: View,
  { width, height }: Size,
): Float32Array {
  const runs = new Float32Array(2 * waypoints.length);
  const at = (index: number) => (waypoints[index]! + 0.5) * scale + (index % 2 ? y : x);
  const misses = (a: number, b: number, side: number) =>
    Math.max(a, b) < -SLACK || Math.min(a, b) > side + SLACK;
  let end = 0;
  for (let i = 0; i + NUMBERS_IN_A_RUN <= waypoints.length; i += 2) {
    if (misses(at(i), at(i + 2), width) || misses(at(i + 1), at(i + 3), height)) continue;
    for (let k = 0; k < NUMBERS_IN_A_RUN; k++) runs[end++] = at(i + k);
  }
  return runs.subarray(0, end);
}

/** The runs as lines of single pixels. */
export function plotted(runs: Float32Array, { width, height }: Size, pixel: number): OffscreenCanvas {
  const image = new ImageData(width, height);
  const pixels = new Uint32Array(image.data.buffer);
  for (let i = 0; i < runs.length; i += NUMBERS_IN_A_RUN) {
    const dx = runs[i + 2]! - runs[i]!;
    const dy = runs[i + 3]! - runs[i + 1]!;
    const count = Math.ceil(Math.max(Math.abs(dx), Math.abs(dy)));
    for (let step = 0; step < count; step++) {
      const x = Math.floor(runs[i]! + (dx * step) / count);
      const y = Math.floor(runs[i + 1]! + (dy * step) / count);
      if (x >= 0 && x < width && y >= 0 && y < height) pixels[y * width + x] = pixel;
    }
  }
  const canvas = new OffscreenCanvas(width, height);
  canvas.getContext("2d")!.putImageData(image, 0, 0);
  return canvas;
}
