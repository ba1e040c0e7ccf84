/** The diagram, what is selected in it, its wires' routes, and what the user does to it. */

import { computed, signal } from "@preact/signals";
import type { Point, Size } from "../camera";
import { follow } from "../runner";
import {
  type Box,
  clamp,
  type Diagram,
  FARTHEST_BOX,
  MOST_BOXES,
  MOST_WIRES,
  type Port,
  type Wire,
} from "../scene";
import { edit, isReady, report, scene } from "../store";

/** Boxes snap to the lines that wires run on, which are rookpath's default. */
export const PITCH = 10;
const NEW_BOX: Size = { width: 120, height: 60 };
const ROOM_AROUND_NEW_BOX = 40;

export const diagram = computed(() => scene.value.diagram);
export const layout = follow("layWires", () =>
  isReady.value && scene.value.view === "wires" ? diagram.value : undefined,
);

export const selection = signal<{ box?: number; wire?: number }>({});
export const selectedBox = computed(() => boxOf(selection.value.box));
export const selectedWire = computed(() => diagram.value.wires.find(({ id }) => id === selection.value.wire));

export function boxOf(wanted: number | undefined): Box | undefined {
  return diagram.value.boxes.find(({ id }) => id === wanted);
}

export function changeDiagram(change: Partial<Diagram>, gesture?: unknown): void {
  edit({ diagram: { ...diagram.value, ...change } }, gesture);
}

export function changeBox(id: number, change: Partial<Box>, gesture?: unknown): void {
  changeDiagram(
    { boxes: diagram.value.boxes.map((box) => (box.id === id ? { ...box, ...change } : box)) },
    gesture,
  );
}

export function changeWire(id: number, change: Partial<Wire>): void {
  changeDiagram({
    wires: diagram.value.wires.map((wire) => (wire.id === id ? { ...wire, ...change } : wire)),
  });
}

const snapped = (at: number) => clamp(Math.round(at / PITCH) * PITCH, -FARTHEST_BOX, FARTHEST_BOX);
const nextId = (items: { id: number }[]) => Math.max(-1, ...items.map(({ id }) => id)) + 1;

export function moveBox(id: number, corner: Point, gesture: unknown): void {
  const [box, x, y] = [boxOf(id), snapped(corner.x), snapped(corner.y)];
  if (box && (box.x !== x || box.y !== y)) changeBox(id, { x, y }, gesture);
}

/** The free spot for a new box that is nearest to `centre`, on rings around it. */
function freeSpot(centre: Point): Point {
  const room = ROOM_AROUND_NEW_BOX;
  const isFree = ({ x, y }: Point) =>
    diagram.value.boxes.every(
      (box) =>
        x - room >= box.x + box.width ||
        x + NEW_BOX.width + room <= box.x ||
        y - room >= box.y + box.height ||
        y + NEW_BOX.height + room <= box.y,
    );
  const at = (radius: number, angle: number) => ({
    x: snapped(centre.x - NEW_BOX.width / 2 + radius * Math.cos(angle)),
    y: snapped(centre.y - NEW_BOX.height / 2 + radius * Math.sin(angle)),
  });
  for (let radius = 0; radius < FARTHEST_BOX; radius += room) {
    for (let angle = 0; angle < 2 * Math.PI; angle += room / radius)
      if (isFree(at(radius, angle))) return at(radius, angle);
  }
  return at(0, 0);
}

export function addBox(near: Point): void {
  const { boxes } = diagram.value;
  if (boxes.length >= MOST_BOXES) {
    report(`The playground takes up to ${MOST_BOXES} boxes.`);
    return;
  }
  const id = nextId(boxes);
  changeDiagram({ boxes: [...boxes, { id, label: `Box ${id + 1}`, ...freeSpot(near), ...NEW_BOX }] });
  selection.value = { box: id };
}

export function connect(from: Port, to: Port): void {
  const { wires } = diagram.value;
  if (wires.length >= MOST_WIRES) {
    report(`The playground takes up to ${MOST_WIRES} wires.`);
    return;
  }
  const id = nextId(wires);
  changeDiagram({ wires: [...wires, { id, from, to }] });
  selection.value = { wire: id };
}

/** A box takes its wires with it. */
export function removeSelected(): void {
  if (!selectedBox.value && !selectedWire.value) return;
  const [{ boxes, wires }, { box, wire }] = [diagram.value, selection.value];
  changeDiagram({
    boxes: boxes.filter(({ id }) => id !== box),
    wires: wires.filter(({ id, from, to }) => id !== wire && from.box !== box && to.box !== box),
  });
  selection.value = {};
}
