/** The diagram, with the tools that work on it. */

import { signal } from "@preact/signals";
import type { Side } from "rookpath";
import { Camera, type Point } from "../camera";
import { Tool, Toolbar } from "../controls";
import { palette } from "../palette";
import { type Box, type Port, SIDES } from "../scene";
import { abandon } from "../store";
import { ARROW_KEYS, type Drag, Footer, Viewport } from "../viewport";
import { bounds, Drawing, middleOf } from "./drawing";
import {
  addBox,
  boxOf,
  connect,
  diagram,
  moveBox,
  PITCH,
  removeSelected,
  selectedBox,
  selectedWire,
  selection,
} from "./edits";

const KEY_PAN_PIXELS = 40;

export const camera = new Camera(bounds, { mostFitted: 1.4, most: 4 });
const isConnecting = signal(false);
/** A wire that has its first end, and where the pointer that drags it is. */
const loose = signal<{ from: Port; pointer?: Point }>();

function boxAt({ x, y }: Point): Box | undefined {
  const reach = PITCH;
  return diagram.value.boxes.findLast(
    (box) =>
      x >= box.x - reach &&
      x <= box.x + box.width + reach &&
      y >= box.y - reach &&
      y <= box.y + box.height + reach,
  );
}

/** Begins a wire at `box`, or ends the loose one there. */
function tap(box: Box): void {
  const from = loose.value?.from;
  const begins = !from || !boxOf(from.box);
  loose.value = begins ? { from: { box: box.id, side: null } } : undefined;
  if (!begins && from.box !== box.id) connect(from, { box: box.id, side: null });
}

function dragWire(from: Port): Drag {
  const waiting = loose.value;
  return {
    move(pointer) {
      loose.value = { from, pointer };
    },
    end(point) {
      const box = boxAt(point);
      loose.value = box?.id === from.box ? waiting : undefined;
      if (box && box.id !== from.box) connect(from, { box: box.id, side: null });
      else if (box && isConnecting.value) tap(box);
    },
    cancel() {
      loose.value = undefined;
    },
  };
}

function press(point: Point, target: Element): Drag | undefined {
  const data = (name: string) => target.closest(`[data-${name}]`)?.getAttribute(`data-${name}`) ?? undefined;
  const [box, wire, side] = [boxOf(Number(data("box"))), data("wire"), data("side") as Side | undefined];
  selection.value = box ? { box: box.id } : wire ? { wire: Number(wire) } : {};
  if (box && (side || isConnecting.value)) return dragWire({ box: box.id, side: side ?? null });
  loose.value = undefined;
  if (!box) return undefined;
  const gesture = {};
  return {
    move: ({ x, y }) => moveBox(box.id, { x: box.x + x - point.x, y: box.y + y - point.y }, gesture),
    cancel: () => abandon(gesture),
  };
}

function key({ key, currentTarget }: KeyboardEvent): boolean {
  const [arrow, box] = [ARROW_KEYS[key], selectedBox.value];
  if (arrow && box) {
    moveBox(box.id, { x: box.x + arrow.x * PITCH, y: box.y + arrow.y * PITCH }, `keys on box ${box.id}`);
    camera.reveal(middleOf(selectedBox.value!, null));
  } else if (arrow) camera.pan(-arrow.x * KEY_PAN_PIXELS, -arrow.y * KEY_PAN_PIXELS);
  else if (box && (key === "Enter" || key === " ")) {
    tap(box);
    // The focus is still on the box, and not on the new wire.
    selection.value = { box: box.id };
  } else if (key === "Delete" || key === "Backspace") {
    removeSelected();
    (currentTarget as HTMLElement).focus();
  } else if (key === "Escape") [loose.value, selection.value] = [undefined, {}];
  else return false;
  return true;
}

function add(): void {
  addBox(camera.toWorld(camera.centre()));
  const box = selectedBox.value;
  if (box) for (const side of SIDES) camera.reveal(middleOf(box, side));
}

function Picture() {
  const { x, y, scale } = camera.view.value;
  const [box, pointer] = [boxOf(loose.value?.from.box), loose.value?.pointer];
  const start = box && middleOf(box, loose.value!.from.side);
  return (
    <svg aria-label="Diagram">
      <g transform={`translate(${x} ${y}) scale(${scale})`}>
        <Drawing scale={scale} />
        {start && pointer && (
          <path
            d={`M${start.x} ${start.y}L${pointer.x} ${pointer.y}`}
            stroke={palette.value.route}
            stroke-width={2}
            stroke-dasharray="5 4"
            pointer-events="none"
          />
        )}
      </g>
    </svg>
  );
}

export function WiresStage() {
  const waiting = boxOf(loose.value?.from.box);
  const connecting = (isOn: boolean) => () => {
    [isConnecting.value, loose.value] = [isOn, undefined];
  };
  let hint = "Drag a box, or drag from one of its dots to another box.";
  if (waiting) hint = `Now choose the box that the wire from ${waiting.label} goes to.`;
  else if (isConnecting.value) hint = "Tap one box and then another, or drag between them.";
  return (
    <>
      <Toolbar>
        <Tool icon="move" label="Move" isOn={!isConnecting.value} onClick={connecting(false)} />
        <Tool icon="connect" label="Connect" isOn={isConnecting.value} onClick={connecting(true)} />
        <Tool icon="box" label="Add box" onClick={add} />
        <Tool
          icon="bin"
          label="Delete"
          disabled={!selectedBox.value && !selectedWire.value}
          onClick={removeSelected}
        />
      </Toolbar>
      <Viewport
        camera={camera}
        label="Diagram. Tab picks a box, arrow keys move it, and Enter on two boxes connects them."
        cursor="grab"
        onPress={press}
        onKey={key}
      >
        <Picture />
      </Viewport>
      <Footer camera={camera}>
        {hint} <span class="keys">Tab picks, arrow keys move, and Enter on two boxes connects them.</span>
      </Footer>
    </>
  );
}
