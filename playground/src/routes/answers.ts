/** The answers to the scene's question, which follow it as it changes. */

import { computed } from "@preact/signals";
import { type Answer, follow } from "../runner";
import { scene, settled } from "../store";
import { DEFAULT_SETTINGS } from "./examples";
import type { Question } from "./query";

function question(): Question | undefined {
  if (settled.value?.view !== "routes") return undefined;
  const { floor, places, settings } = settled.value;
  return { floor, places, settings };
}

const diagonal = computed(() => settled.value!.settings.diagonal);
const radius = computed(() => settled.value!.settings.radius);
/** The trade-off depends on no other setting, so it is not searched again for those. */
const moverSettings = computed(() => ({
  ...DEFAULT_SETTINGS,
  diagonal: diagonal.value,
  radius: radius.value,
}));

export const route = follow("findRoute", question);

export const tradeoffs = follow("findTradeoffs", () => {
  const asked = question();
  return asked?.places.length === 2 ? { ...asked, settings: moverSettings.value } : undefined;
});

export const field = follow("findField", () => (settled.value?.showsField ? question() : undefined));

/** An answer may lag behind an edit, but one for another map must not be drawn on this. */
export function onThisMap<Job extends "findRoute" | "findField">(
  answer: Answer<Job> | undefined,
): Answer<Job>["result"] {
  const [asked, shown] = [answer?.request.floor, scene.value.floor];
  return asked?.width === shown.width && asked.height === shown.height ? answer?.result : undefined;
}
