/** A diagram as cells: one for each point where two lines meet. */

import * as engine from "../engine.js";
import { Grid } from "../grid.js";
import type { Point, Position, Side } from "../types.js";
import { countBelow, inside, linesOf, portSpan, ROUNDING, reachOf } from "./lines.js";
import {
  AXES,
  type Axis,
  border,
  type End,
  OPPOSITE,
  onSide,
  type Rectangle,
  type Scene,
  type Span,
} from "./scene.js";

/** A wire's straight piece from a box's border to the first cell outside its margin. */
export interface Lead {
  side: Side;
  /** On the border. */
  port: Point;
  cell: Position;
}

export class Lattice {
  readonly lines: [number[], number[]];
  private readonly rounding: number;
  /** For each cell, how many boxes it is too near to, or 2 if that is more. */
  private readonly cover: Uint8Array;
  /** Whether a wire ends on each cell, or runs over it outside the search. */
  private readonly taken: Uint8Array;

  constructor(private readonly scene: Scene) {
    this.lines = [linesOf(scene, 0), linesOf(scene, 1)];
    this.rounding = ROUNDING * scene.pitch;
    const [width, height] = [this.lines[0].length, this.lines[1].length];
    engine.Grid.checkSize(width, height);
    this.cover = new Uint8Array(width * height);
    this.taken = new Uint8Array(width * height);
    for (const box of scene.boxes) {
      const [[left, right], [top, bottom]] = [this.zone(box, 0), this.zone(box, 1)];
      for (let y = top; y < bottom; y++) {
        for (let i = y * width + left; i < y * width + right; i++) this.cover[i] = this.cover[i] ? 2 : 1;
      }
    }
  }

  /** The lines that touch a box or lie inside its margin. */
  private zone(box: Rectangle, axis: Axis): Span {
    return inside(this.lines[axis], box[axis], -reachOf(this.scene));
  }

  private index([x, y]: Position): number {
    return y * this.lines[0].length + x;
  }

  /** The index of the line of a port that the user fixed. */
  lineAt(side: Side, coordinate: number): number {
    return countBelow(this.lines[AXES[side].along], coordinate + this.rounding / 2) - 1;
  }

  /** The indices of the lines that cross a side, short of its corners. */
  linesAcross(box: Rectangle, side: Side): number[] {
    const { along } = AXES[side];
    const [first, end] = inside(this.lines[along], portSpan(box[along], this.scene.pitch), this.rounding);
    return Array.from({ length: end - first }, (_, i) => first + i);
  }

  /** The indices of the lines that an end's port may lie on. */
  linesFor({ box, fixed }: End, side: Side): number[] {
    return fixed === undefined ? this.linesAcross(box, side) : [this.lineAt(side, fixed)];
  }

  point([x, y]: Position): Point {
    return [this.lines[0][x]!, this.lines[1][y]!];
  }

  port(box: Rectangle, side: Side, line: number): Point {
    return onSide(side, this.lines[AXES[side].along][line]!, border(box, side));
  }

  /** The lead on a `line`, unless another box or another wire's end is in its way. */
  lead(box: Rectangle, side: Side, line: number): Lead | undefined {
    const { out, sign } = AXES[side];
    const [first, end] = this.zone(box, out);
    const [inner, innerEnd] = inside(this.lines[out], box[out], 0);
    const [from, to] = sign > 0 ? [innerEnd - 1, end] : [inner, first - 1];
    const port = this.port(box, side, line);
    const cell = onSide(side, line, to);
    if (this.cover[this.index(cell)] || this.taken[this.index(cell)]) return undefined;
    for (let i = from; i !== to; i += sign) {
      // The cells say where another box may be near. Its borders say whether it is.
      if (this.cover[this.index(onSide(side, line, i))]! > 1) {
        return this.isClear(port, this.point(cell), [box]) ? { side, port, cell } : undefined;
      }
    }
    return { side, port, cell };
  }

  /** Whether a segment keeps the margin from all boxes but its `own`. */
  private isClear(a: Point, b: Point, own: Rectangle[]): boolean {
    const reach = reachOf(this.scene);
    const meets = ([low, high]: Span, axis: Axis) =>
      Math.max(a[axis], b[axis]) > low - reach && Math.min(a[axis], b[axis]) < high + reach;
    return this.scene.boxes.every((box) => own.includes(box) || !(meets(box[0], 0) && meets(box[1], 1)));
  }

  /**
   * The cells outside both margins on the straight way from a `side` of one box to the side of another that faces
   * it, unless there is no such way on this `line`.
   */
  cellsBetween(from: Rectangle, side: Side, to: Rectangle, line: number): Position[] | undefined {
    const { out, sign } = AXES[side];
    const [a, b] = [this.port(from, side, line), this.port(to, OPPOSITE[side], line)];
    if (sign * (b[out] - a[out]) <= 0 || !this.isClear(a, b, [from, to])) return undefined;
    const [low, high] = sign > 0 ? [from, to] : [to, from];
    const first = this.zone(low, out)[1];
    const cells = Array.from({ length: this.zone(high, out)[0] - first }, (_, i) =>
      onSide(side, line, first + i),
    );
    return cells.some((cell) => this.taken[this.index(cell)]) ? undefined : cells;
  }

  /** Keeps other leads off a cell. */
  take(cell: Position): void {
    this.taken[this.index(cell)] = 1;
  }

  toGrid(): Grid {
    return Grid.fromWalls(this.cover, this.lines[0].length);
  }
}
