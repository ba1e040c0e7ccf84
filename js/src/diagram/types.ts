/** A diagram and its wires, in pixels. x grows to the right and y downward. */

import type { Point, Side } from "../types.js";

export interface Box {
  id: string | number;
  /** The left border. */
  x: number;
  /** The top border. */
  y: number;
  width: number;
  height: number;
}

/** Where a wire meets a box. */
export interface Port {
  /** The box's `id`. */
  box: string | number;
  /** By default the router picks one. */
  side?: Side | null | undefined;
  /** Pixels along the side, from its left or top end. By default each wire gets a place of its own. */
  at?: number | null | undefined;
}

export interface DiagramWire {
  from: Port;
  to: Port;
}

/** Boxes and wires may have further properties, such as labels. */
export interface Diagram<OwnBox extends Box = Box, OwnWire extends DiagramWire = DiagramWire> {
  boxes: readonly OwnBox[];
  wires: readonly OwnWire[];
  /** The spacing of the lines that wires run on. It is less on crowded sides and in crowded corridors. The default is 10. */
  pitch?: number | null | undefined;
  /** How far wires keep from boxes. The default is the pitch. */
  margin?: number | null | undefined;
  /** The length of wire that is worth one bend. The default is 5 pitches. */
  turnCost?: number | null | undefined;
  /** The length of wire that is worth one crossing. The default is 10 pitches. */
  crossingCost?: number | null | undefined;
  /** Lets no two wires cross. */
  noCrossings?: boolean | null | undefined;
}

export interface RoutedWire {
  /** From one box's border to the other's, with each bend between them, or `null` if there is no room for it. */
  points: Point[] | null;
  /** How often it crosses other wires. */
  crossings: number;
}
