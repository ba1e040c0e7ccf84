/** Which part of a map or a diagram is on show. */

import { signal } from "@preact/signals";
import { clamp } from "./scene";

export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

/** A point of the world is at `point * scale + (x, y)` in pixels. */
export interface View extends Point {
  scale: number;
}

/** The pixels that stay clear around the whole, as a share of the smaller side. */
const PADDING = 0.04;
/** How far one can zoom out beyond the whole. */
const LEAST_SHARE_OF_FIT = 0.25;

export class Camera {
  readonly view = signal<View>({ x: 0, y: 0, scale: 1 });
  readonly size = signal<Size>({ width: 0, height: 0 });
  /** Until the user moves it, the camera keeps the whole in view. */
  private isFitted = true;

  constructor(
    private readonly bounds: () => Point & Size,
    private readonly scales: { mostFitted: number; most: number },
  ) {}

  private fitted(): View {
    const [{ x, y, width, height }, size] = [this.bounds(), this.size.peek()];
    const padding = 2 * PADDING * Math.min(size.width, size.height);
    const scale = Math.min(
      (size.width - padding) / width,
      (size.height - padding) / height,
      this.scales.mostFitted,
    );
    return {
      x: size.width / 2 - (x + width / 2) * scale,
      y: size.height / 2 - (y + height / 2) * scale,
      scale,
    };
  }

  fit(): void {
    this.view.value = this.fitted();
    this.isFitted = true;
  }

  resize(size: Size): void {
    this.size.value = size;
    if (this.isFitted) this.fit();
  }

  pan(dx: number, dy: number): void {
    const { x, y, scale } = this.view.value;
    this.view.value = { x: x + dx, y: y + dy, scale };
    this.isFitted = false;
  }

  /** Keeps `pixel` where it is. */
  zoom(factor: number, pixel = this.centre()): void {
    const world = this.toWorld(pixel);
    const scale = clamp(
      this.view.value.scale * factor,
      this.fitted().scale * LEAST_SHARE_OF_FIT,
      this.scales.most,
    );
    this.view.value = { x: pixel.x - world.x * scale, y: pixel.y - world.y * scale, scale };
    this.isFitted = false;
  }

  /** Pans just so far that a point of the world is in view. */
  reveal(world: Point): void {
    const [{ x, y }, { width, height }] = [this.toPixel(world), this.size.value];
    const edge = PADDING * Math.min(width, height);
    const [dx, dy] = [clamp(x, edge, width - edge) - x, clamp(y, edge, height - edge) - y];
    if (dx || dy) this.pan(dx, dy);
  }

  centre(): Point {
    return { x: this.size.value.width / 2, y: this.size.value.height / 2 };
  }

  toWorld(pixel: Point): Point {
    const { x, y, scale } = this.view.value;
    return { x: (pixel.x - x) / scale, y: (pixel.y - y) / scale };
  }

  toPixel(world: Point): Point {
    const { x, y, scale } = this.view.value;
    return { x: world.x * scale + x, y: world.y * scale + y };
  }
}
