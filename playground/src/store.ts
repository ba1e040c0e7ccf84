/** The scene on show, its history, and the message to the user. */

import { computed, effect, signal } from "@preact/signals";
import type { Scene } from "./scene";

const MOST_UNDOS = 200;
/** The cells of all the floors that the history keeps, at five bytes each. */
const MOST_CELLS_KEPT = 50_000_000;
const LARGE_FLOOR = 2_000_000;
const CELLS_FOR_A_MILLISECOND = 20_000;

interface History {
  past: Scene[];
  present: Scene;
  future: Scene[];
  /** What made the last edit. */
  gesture?: unknown;
}

const history = signal<History>();

export const isReady = computed(() => history.value !== undefined);
/** Not to be read before `isReady`. */
export const scene = computed(() => history.value!.present);
export const canUndo = computed(() => history.value!.past.length > 0);
export const canRedo = computed(() => history.value!.future.length > 0);

/**
 * The scene for the searches and for saving. Both copy the floor, so after paint on a large one it lags a little,
 * for the rest of the stroke to arrive.
 */
export const settled = signal<Scene>();
effect(() => {
  const [now, before] = [history.value?.present, settled.peek()?.floor];
  const settle = () => {
    settled.value = now;
  };
  const cells = now?.floor.marks.length ?? 0;
  if (cells < LARGE_FLOOR || now?.floor === before || cells !== before?.marks.length) return settle();
  const timer = setTimeout(settle, cells / CELLS_FOR_A_MILLISECOND);
  return () => clearTimeout(timer);
});

export const notice = signal<{ text: string; kind: "error" | "note" | "done" }>();

export function report(error: unknown): void {
  notice.value = { text: error instanceof Error ? error.message : String(error), kind: "error" };
}

/** Shows a whole scene. Whatever was there is one undo away. */
export function show(present: Scene): void {
  if (history.value) edit(present);
  else history.value = { past: [], present, future: [] };
}

function trimmed(past: Scene[]): Scene[] {
  let cells = 0;
  const lastDropped = past.findLastIndex(({ floor }, i) => {
    if (floor !== past[i + 1]?.floor) cells += floor.marks.length;
    return cells > MOST_CELLS_KEPT;
  });
  return past.slice(lastDropped + 1).slice(-MOST_UNDOS);
}

/** Edits in a row with the same `gesture`, such as those of one drag, are undone together. */
export function edit(change: Partial<Scene>, gesture?: unknown): void {
  const { past, present, gesture: last } = history.value!;
  const goesOn = gesture !== undefined && gesture === last;
  history.value = {
    past: goesOn ? past : trimmed([...past, present]),
    present: { ...present, ...change },
    future: [],
    gesture,
  };
}

/** A change of what is looked at, which is no step of the history. */
export function look(change: Partial<Pick<Scene, "view" | "showsField">>): void {
  history.value = { ...history.value!, present: { ...scene.value, ...change } };
}

export function undo(): void {
  const { past, present, future } = history.value!;
  if (past.length > 0)
    history.value = { past: past.slice(0, -1), present: past.at(-1)!, future: [present, ...future] };
}

export function redo(): void {
  const { past, present, future } = history.value!;
  if (future.length > 0)
    history.value = { past: [...past, present], present: future[0]!, future: future.slice(1) };
}

/** Takes back what a gesture has done so far, as when a second finger turns a stroke into a pinch. */
export function abandon(gesture: unknown): void {
  const { past, gesture: last } = history.value!;
  if (gesture === last) history.value = { past: past.slice(0, -1), present: past.at(-1)!, future: [] };
}
