/** The area that shows a map or a diagram: panning and zooming by mouse, touch and keyboard, and drags within it. */

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Camera, Point } from "./camera";
import { IconButton } from "./controls";
import { STEPS } from "./scene";

const ZOOM_STEP = 1.5;
const WHEEL_PIXELS_TO_DOUBLE = 300;
/** A pinch on a touchpad comes as a wheel with the control key, in small steps. */
const PINCH_PIXELS_TO_DOUBLE = 70;
const PIXELS_IN_A_WHEEL_LINE = 33;

export const ARROW_KEYS: Partial<Record<string, Point>> = {
  ArrowUp: STEPS.N,
  ArrowRight: STEPS.E,
  ArrowDown: STEPS.S,
  ArrowLeft: STEPS.W,
};

/** What a pointer does from when it is pressed. Its points are the world's. */
export interface Drag {
  move?(point: Point): void;
  end?(point: Point): void;
  cancel?(): void;
}

interface Props {
  camera: Camera;
  label: string;
  cursor: string;
  /** Without a drag, the pointer pans. */
  onPress(point: Point, target: Element): Drag | undefined;
  /** Whether it used the key. */
  onKey(event: KeyboardEvent): boolean;
  children: ComponentChildren;
}

export function Viewport({ camera, label, cursor, onPress, onKey, children }: Props) {
  const area = useRef<HTMLDivElement>(null);
  const pointers = useRef(new Map<number, Point>()).current;
  const drag = useRef<Drag | undefined>(undefined);

  useLayoutEffect(() => {
    const element = area.current!;
    const measure = () => camera.resize({ width: element.clientWidth, height: element.clientHeight });
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    measure();
    return () => observer.disconnect();
  }, [camera]);

  function pixelOf(event: MouseEvent): Point {
    const { left, top } = area.current!.getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
  }

  function cancel() {
    drag.current?.cancel?.();
    drag.current = undefined;
  }

  function press(event: PointerEvent) {
    area.current!.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, pixelOf(event));
    cancel();
    if (pointers.size === 1 && event.button === 0)
      drag.current = onPress(camera.toWorld(pixelOf(event)), event.target as Element);
  }

  function move(event: PointerEvent) {
    const [before, now] = [pointers.get(event.pointerId), pixelOf(event)];
    if (!before) return;
    pointers.set(event.pointerId, now);
    if (drag.current) return drag.current.move?.(camera.toWorld(now));
    const other = [...pointers.values()].find((point) => point !== now);
    camera.pan((now.x - before.x) / pointers.size, (now.y - before.y) / pointers.size);
    if (!other) return;
    const spread = (point: Point) => Math.max(1, Math.hypot(point.x - other.x, point.y - other.y));
    camera.zoom(spread(now) / spread(before), { x: (now.x + other.x) / 2, y: (now.y + other.y) / 2 });
  }

  function release(event: PointerEvent) {
    pointers.delete(event.pointerId);
    if (event.type === "pointerup") drag.current?.end?.(camera.toWorld(pixelOf(event)));
    else cancel();
    drag.current = undefined;
  }

  function wheel(event: WheelEvent) {
    event.preventDefault();
    const pixels =
      event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : PIXELS_IN_A_WHEEL_LINE);
    camera.zoom(
      2 ** (-pixels / (event.ctrlKey ? PINCH_PIXELS_TO_DOUBLE : WHEEL_PIXELS_TO_DOUBLE)),
      pixelOf(event),
    );
  }

  function key(event: KeyboardEvent) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "+" || event.key === "=") camera.zoom(ZOOM_STEP);
    else if (event.key === "-") camera.zoom(1 / ZOOM_STEP);
    else if (event.key === "0") camera.fit();
    else if (!onKey(event)) return;
    event.preventDefault();
  }

  return (
    <div class="frame">
      <div
        ref={area}
        class="viewport"
        style={{ cursor }}
        role="application"
        aria-label={label}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: an application takes the focus, and keys of its own.
        tabIndex={0}
        onPointerDown={press}
        onPointerMove={move}
        onPointerUp={release}
        onPointerCancel={release}
        onWheel={wheel}
        onKeyDown={key}
        onContextMenu={(event) => event.preventDefault()}
      >
        {children}
      </div>
    </div>
  );
}

/** The line under the viewport. */
export function Footer({ camera, children }: { camera: Camera; children: ComponentChildren }) {
  return (
    <div class="footer">
      <p class="hint">{children}</p>
      <IconButton icon="minus" label="Zoom out" onClick={() => camera.zoom(1 / ZOOM_STEP)} />
      <IconButton icon="plus" label="Zoom in" onClick={() => camera.zoom(ZOOM_STEP)} />
      <IconButton icon="fit" label="Show all" onClick={() => camera.fit()} />
    </div>
  );
}
