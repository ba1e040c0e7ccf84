/** The map, with the tools that work on it. */

import { signal, useSignalEffect } from "@preact/signals";
import { useRef } from "preact/hooks";
import type { Side } from "rookpath";
import { Camera, type Point } from "../camera";
import { Select, Tool, Toolbar } from "../controls";
import { palette } from "../palette";
import { abandon, scene } from "../store";
import { ARROW_KEYS, type Drag, Footer, Viewport } from "../viewport";
import { field, onThisMap, route } from "./answers";
import { draw, type Layers, markerOf } from "./draw";
import { addStop, movePlace, nearestCell, paintStroke, removeStop } from "./edits";
import { type Paint, PLAIN, WALL } from "./floor";

const TOOLS = {
  move: { label: "Move", hint: "Drag to pan, and scroll or pinch to zoom." },
  wall: { label: "Wall", hint: "Draw walls, or drag A and B." },
  slow: { label: "Slow", hint: "Paint ground that costs" },
  lane: { label: "Lane", hint: "Drag the way it runs. A tap runs" },
  erase: { label: "Erase", hint: "Rub cells back to plain floor." },
  stop: { label: "Stop", hint: "Tap to add a stop on the way." },
};
const SLOW_WEIGHTS = { 2: "2×", 3: "3×", 4: "4×", 6: "6×", 9: "9×" };
const LANE_SIDES = { N: "↑ N", E: "→ E", S: "↓ S", W: "← W" };

/** On a map seen from afar, the brush and the arrow keys cover about so many pixels. */
const BRUSH_PIXELS = 8;

export const tool = signal<keyof typeof TOOLS>("wall");
const slowWeight = signal("4");
const laneSide = signal<Side>("E");
/** The cell that the keyboard paints on. */
const cursor = signal<Point>();

export const camera = new Camera(
  () => ({ x: 0, y: 0, width: scene.peek().floor.width, height: scene.peek().floor.height }),
  { mostFitted: 64, most: 96 },
);

export function layers(): Layers {
  const [{ floor, places }, found] = [scene.value, onThisMap(route.answer.value)];
  const overlays = [onThisMap(field.answer.value)?.heat, found?.margin];
  return { floor, places, palette: palette.value, overlays, waypoints: found?.route?.waypoints };
}

const cellOf = ({ x, y }: Point): Point => ({ x: Math.floor(x), y: Math.floor(y) });
const brush = () => Math.max(1, Math.round(BRUSH_PIXELS / camera.view.value.scale));

function paintFor(from: Point, to: Point): Paint {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const lane =
    Math.abs(dx) > Math.abs(dy) ? (dx > 0 ? "E" : "W") : dy === 0 ? laneSide.value : dy > 0 ? "S" : "N";
  if (tool.value === "lane") return { weight: PLAIN, lane };
  return {
    weight: tool.value === "wall" ? WALL : tool.value === "slow" ? Number(slowWeight.value) * PLAIN : PLAIN,
  };
}

function dragPlace(index: number, grip: Point, gesture: object): Drag {
  // The marker is larger than a small cell, and must not jump to the finger.
  const place = scene.value.places[index]!;
  const [dx, dy] = [place.x + 0.5 - grip.x, place.y + 0.5 - grip.y];
  return {
    move: ({ x, y }) => movePlace(index, { x: x + dx, y: y + dy }, gesture),
    cancel: () => abandon(gesture),
  };
}

/** Markers may overlap, so of those that a pointer may have hit, it takes the nearest. */
function nearestPlace({ x, y }: Point): number {
  const distances = scene.value.places.map((place) => Math.hypot(place.x + 0.5 - x, place.y + 0.5 - y));
  return distances.indexOf(Math.min(...distances));
}

function press(point: Point, target: Element): Drag | undefined {
  const gesture = {};
  if (target.matches(".marker")) return dragPlace(nearestPlace(point), point, gesture);
  if (tool.value === "move") return undefined;
  let last = cellOf(point);
  if (tool.value === "stop") {
    const index = addStop(last, gesture);
    return index === undefined ? undefined : dragPlace(index, point, gesture);
  }
  const stroke = (to: Point) => {
    paintStroke(last, to, brush(), paintFor(last, to), gesture);
    last = to;
  };
  stroke(last);
  return {
    move(point) {
      const cell = cellOf(point);
      if (cell.x !== last.x || cell.y !== last.y) stroke(cell);
    },
    cancel: () => abandon(gesture),
  };
}

function cursorCell(): Point {
  return nearestCell(cursor.value ?? camera.toWorld(camera.centre()));
}

function key({ key, shiftKey, target }: KeyboardEvent): boolean {
  const marker = (target as HTMLElement).dataset.place;
  const index = marker === undefined ? undefined : Number(marker);
  const from = index === undefined ? cursorCell() : scene.value.places[index]!;
  const arrow = ARROW_KEYS[key];
  const to = nearestCell({ x: from.x + (arrow?.x ?? 0) * brush(), y: from.y + (arrow?.y ?? 0) * brush() });
  if (arrow) camera.reveal({ x: to.x + 0.5, y: to.y + 0.5 });
  if (index !== undefined) {
    if (arrow) movePlace(index, to, `keys on place ${index}`);
    else if (key === "Delete" || key === "Backspace") removeStop(index);
    else return false;
    return true;
  }
  const applies = key === " " || key === "Enter";
  if (!arrow && !applies) return false;
  cursor.value = to;
  if (tool.value === "stop" && applies) addStop(to);
  else if (tool.value !== "stop" && tool.value !== "move" && (applies || shiftKey))
    paintStroke(from, to, brush(), paintFor(from, to));
  return true;
}

function Canvas() {
  const canvas = useRef<HTMLCanvasElement>(null);
  useSignalEffect(() => {
    const [shown, view, size] = [layers(), camera.view.value, camera.size.value];
    const frame = requestAnimationFrame(() => draw(canvas.current!, shown, view, size, devicePixelRatio));
    return () => cancelAnimationFrame(frame);
  });
  // A map of another size is another map, also when undo brings it back.
  const shape = useRef("");
  useSignalEffect(() => {
    const now = `${scene.value.floor.width} ${scene.value.floor.height}`;
    if (shape.current !== now) camera.fit();
    shape.current = now;
  });
  return <canvas ref={canvas} />;
}

/** The places as buttons, over their pictures on the canvas. */
function Markers() {
  const { places } = scene.value;
  const over = ({ x, y }: Point) => {
    const pixel = camera.toPixel({ x: x + 0.5, y: y + 0.5 });
    return { left: `${pixel.x}px`, top: `${pixel.y}px`, "--cell": `${camera.view.value.scale}px` };
  };
  return (
    <>
      <div class="cursor" style={over(cursorCell())} />
      {places.map((place, index) => (
        <button
          key={index}
          type="button"
          class="marker"
          data-place={index}
          style={over(place)}
          aria-label={`${markerOf(index, places.length, palette.value).name} at ${place.x}, ${place.y}`}
        />
      ))}
    </>
  );
}

export function RoutesStage() {
  const set =
    <T,>(target: { value: T }) =>
    (value: T) => {
      target.value = value;
    };
  return (
    <>
      <Toolbar>
        {(Object.keys(TOOLS) as (keyof typeof TOOLS)[]).map((name) => (
          <Tool
            key={name}
            icon={name}
            label={TOOLS[name].label}
            isOn={tool.value === name}
            onClick={() => set(tool)(name)}
          />
        ))}
      </Toolbar>
      <Viewport
        camera={camera}
        label="Map. Arrow keys move the cursor or a marker, Space uses the tool, and Shift paints along."
        cursor={tool.value === "move" ? "grab" : "crosshair"}
        onPress={press}
        onKey={key}
      >
        <Canvas />
        <Markers />
      </Viewport>
      <Footer camera={camera}>
        {TOOLS[tool.value].hint}{" "}
        {tool.value === "slow" && (
          <Select<string>
            label="Weight"
            options={SLOW_WEIGHTS}
            value={slowWeight.value}
            onChange={set(slowWeight)}
          />
        )}
        {tool.value === "lane" && (
          <Select
            label="Lane's heading"
            options={LANE_SIDES}
            value={laneSide.value}
            onChange={set(laneSide)}
          />
        )}
        <span class="keys">Arrow keys move, Space uses the tool, and Shift paints along.</span>
      </Footer>
    </>
  );
}
