/** Draws the map and its route, on the screen or for a picture to save. */

import type { Heading, Position } from "rookpath";
import type { Point, Size, View } from "../camera";
import type { Palette } from "../palette";
import { clamp, HEADINGS, type Place } from "../scene";
import {
  closedExitsOf,
  exitMark,
  type Floor,
  indexOf,
  laneOf,
  OPPOSITE,
  PLAIN,
  stepFrom,
  WALL,
} from "./floor";
import { groundImage, pixelOf } from "./ground";
import { NUMBERS_IN_A_RUN, plotted, visibleRuns } from "./runs";

/** The pixels of a cell from which on its lines and signs are drawn, and from which on its weight is written. */
const LEAST_SCALE_FOR_SIGNS = 7;
const LEAST_SCALE_FOR_WEIGHTS = 22;
const MOST_DIGITS = 4;
/** Stroking more would hold up the page, and they are too dense for it to show. */
const MOST_RUNS_STROKED = 3000;

export interface Layers {
  floor: Floor;
  places: Place[];
  palette: Palette;
  /** With a pixel for each cell. */
  overlays: (ImageBitmap | undefined)[];
  /** x and y in turn. */
  waypoints: Uint16Array | undefined;
}

/** The label and the colour of the place at `index` among `count`. */
export function markerOf(
  index: number,
  count: number,
  palette: Palette,
): { label: string; name: string; colour: string } {
  if (index === 0) return { label: "A", name: "Start", colour: palette.start };
  if (index === count - 1) return { label: "B", name: "Goal", colour: palette.goal };
  return { label: String(index), name: `Stop ${index}`, colour: palette.stop };
}

class Painter {
  constructor(
    private readonly context: CanvasRenderingContext2D,
    private readonly view: View,
    private readonly palette: Palette,
  ) {
    Object.assign(context, {
      lineCap: "round",
      lineJoin: "round",
      textAlign: "center",
      textBaseline: "middle",
    });
  }

  private centre({ x, y }: Point): Point {
    return { x: (x + 0.5) * this.view.scale + this.view.x, y: (y + 0.5) * this.view.scale + this.view.y };
  }

  private line(points: Point[], colour: string, width: number): void {
    const context = Object.assign(this.context, { strokeStyle: colour, lineWidth: width });
    context.beginPath();
    for (const { x, y } of points) context.lineTo(x, y);
    context.stroke();
  }

  /** Points that lie so many pixels ahead of a cell's centre and to its right, for a mover with this heading. */
  private around(
    cell: Point,
    heading: Heading,
    size: number,
    offsets: [ahead: number, right: number][],
  ): Point[] {
    const angle = (HEADINGS.indexOf(heading) * Math.PI) / 4;
    const [{ x, y }, sin, cos] = [this.centre(cell), size * Math.sin(angle), size * Math.cos(angle)];
    return offsets.map(([ahead, right]) => ({
      x: x + ahead * sin + right * cos,
      y: y - ahead * cos + right * sin,
    }));
  }

  private text(text: string, cell: Point, colour: string, font: string): void {
    const { x, y } = this.centre(cell);
    Object.assign(this.context, { fillStyle: colour, font: `${font} system-ui, sans-serif` }).fillText(
      text,
      x,
      y + 0.5,
    );
  }

  image(image: CanvasImageSource, { width, height }: Size): void {
    const { x, y, scale } = this.view;
    Object.assign(this.context, { imageSmoothingEnabled: scale < 1, imageSmoothingQuality: "medium" });
    this.context.drawImage(image, x, y, width * scale, height * scale);
  }

  /** The grid's lines, and the signs of the cells that lie within the canvas's `size`. */
  signs(floor: Floor, size: Size): void {
    const { x, y, scale } = this.view;
    const [left, right] = [Math.floor(-x / scale), Math.ceil((size.width - x) / scale)].map((at) =>
      clamp(at, 0, floor.width),
    ) as Position;
    const [top, bottom] = [Math.floor(-y / scale), Math.ceil((size.height - y) / scale)].map((at) =>
      clamp(at, 0, floor.height),
    ) as Position;
    this.context.fillStyle = this.palette.grid;
    for (let at = left; at <= right; at++)
      this.context.fillRect(x + at * scale - 0.5, y + top * scale, 1, (bottom - top) * scale);
    for (let at = top; at <= bottom; at++)
      this.context.fillRect(x + left * scale, y + at * scale - 0.5, (right - left) * scale, 1);
    for (let row = top; row < bottom; row++)
      for (let column = left; column < right; column++) this.sign(floor, { x: column, y: row });
  }

  private sign(floor: Floor, cell: Point): void {
    const [index, { scale }, { ink, arrow, wall }] = [indexOf(floor, cell)!, this.view, this.palette];
    const [weight, mark] = [floor.weights[index]!, floor.marks[index]!];
    if (weight === WALL) return;
    if (weight !== PLAIN && scale >= LEAST_SCALE_FOR_WEIGHTS) {
      const digits = String(weight / PLAIN);
      if (digits.length <= MOST_DIGITS) this.text(digits, cell, `${ink}99`, `${scale * 0.36}px`);
    }
    if (!mark) return;
    const lane = laneOf(mark);
    if (lane)
      this.line(
        this.around(cell, lane, scale, [
          [-0.1, -0.2],
          [0.12, 0],
          [-0.1, 0.2],
        ]),
        arrow,
        Math.max(1.2, scale * 0.07),
      );
    for (const side of closedExitsOf(mark)) {
      const beside = indexOf(floor, stepFrom(cell, side));
      const isWall = beside === undefined || floor.marks[beside]! & exitMark(OPPOSITE[side]);
      if (isWall)
        this.line(
          this.around(cell, side, scale, [
            [0.5, -0.5],
            [0.5, 0.5],
          ]),
          wall,
          Math.max(2, scale * 0.1),
        );
      else
        this.line(
          this.around(cell, side, scale, [
            [0.6, -0.2],
            [0.4, 0],
            [0.6, 0.2],
          ]),
          arrow,
          Math.max(1.2, scale * 0.07),
        );
    }
  }

  route(waypoints: Uint16Array, size: Size): void {
    const runs = visibleRuns(waypoints, this.view, size);
    if (runs.length > MOST_RUNS_STROKED * NUMBERS_IN_A_RUN) {
      this.context.drawImage(plotted(runs, size, pixelOf(this.palette.route)), 0, 0);
      return;
    }
    const path = new Path2D();
    for (let i = 0; i < runs.length; i += NUMBERS_IN_A_RUN) {
      path.moveTo(runs[i]!, runs[i + 1]!);
      path.lineTo(runs[i + 2]!, runs[i + 3]!);
    }
    const width = clamp(this.view.scale * 0.24, 2.5, 8);
    Object.assign(this.context, { strokeStyle: this.palette.floor, lineWidth: width + 3 }).stroke(path);
    Object.assign(this.context, { strokeStyle: this.palette.route, lineWidth: width }).stroke(path);
  }

  /** A map need not have a wall around it. */
  outline({ width, height }: Size): void {
    const { x, y, scale } = this.view;
    Object.assign(this.context, { strokeStyle: this.palette.wall, lineWidth: 2 }).strokeRect(
      x,
      y,
      width * scale,
      height * scale,
    );
  }

  marker(place: Place, { label, colour }: { label: string; colour: string }): void {
    const [{ x, y }, radius] = [this.centre(place), clamp(this.view.scale * 0.5, 10, 18)];
    const context = Object.assign(this.context, {
      fillStyle: colour,
      strokeStyle: this.palette.floor,
      lineWidth: 4,
    });
    context.beginPath();
    context.arc(x, y, radius, 0, 2 * Math.PI);
    if (place.facing) {
      for (const [i, corner] of this.around(place, place.facing, radius, [
        [0.7, -0.7],
        [1.75, 0],
        [0.7, 0.7],
      ]).entries()) {
        context[i === 0 ? "moveTo" : "lineTo"](corner.x, corner.y);
      }
    }
    context.stroke();
    context.fill();
    this.text(label, place, this.palette.onMarker, `700 ${radius * 1.15}px`);
  }
}

/** `density` is the canvas's pixels for each of those in `view` and `size`. */
export function draw(
  canvas: HTMLCanvasElement,
  layers: Layers,
  view: View,
  size: Size,
  density: number,
): void {
  const { floor, places, palette, overlays, waypoints } = layers;
  Object.assign(canvas, {
    width: Math.round(size.width * density),
    height: Math.round(size.height * density),
  });
  const context = canvas.getContext("2d")!;
  context.scale(density, density);
  Object.assign(context, { fillStyle: palette.paper }).fillRect(0, 0, size.width, size.height);
  const painter = new Painter(context, view, palette);
  for (const image of [groundImage(floor, palette), ...overlays]) if (image) painter.image(image, floor);
  if (view.scale >= LEAST_SCALE_FOR_SIGNS) painter.signs(floor, size);
  painter.outline(floor);
  if (waypoints) painter.route(waypoints, size);
  for (const [index, place] of places.entries())
    painter.marker(place, markerOf(index, places.length, palette));
}
