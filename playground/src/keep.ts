/** Keeps the scene across reloads, and opens and makes links. */

import { effect } from "@preact/signals";
import { decode, encode } from "./link";
import { DEFAULT_EXAMPLE, readExample } from "./routes/examples";
import { isReady, notice, report, scene, settled, show } from "./store";
import { copy } from "./take-away";
import { EXAMPLE_DIAGRAM } from "./wires/example";

const STORAGE_KEY = "rookpath-playground";
/** Browsers refuse longer addresses. */
const LONGEST_LINK = 2_000_000;
/** Chats and mail may cut longer ones. */
const LONGEST_SAFE_LINK = 8000;

/** `subject` names where the text comes from. */
async function open(subject: string, text: string | null): Promise<void> {
  if (!text) return;
  await decode(text).then(show, ({ message }: Error) =>
    report(`${subject} ${message}, so it was not opened.`),
  );
}

/** The address then loses its scene, so that a reload keeps later edits. */
async function openLink(): Promise<void> {
  await open("This link", location.hash.slice(1));
  history.replaceState(null, "", location.pathname + location.search);
}

function stored(): string | null {
  try {
    return localStorage.getItem(STORAGE_KEY);
  } catch {
    // The browser's settings may forbid storage. Saving then says so.
    return null;
  }
}

/** Saves one scene at a time, and always ends with the latest. */
function saveEveryChange(): void {
  let saved = settled.value!;
  let saving = Promise.resolve();
  let hasFailed = false;
  const save = async () => {
    if (saved === settled.peek()) return;
    saved = settled.peek()!;
    try {
      localStorage.setItem(STORAGE_KEY, await encode(saved));
      hasFailed = false;
    } catch {
      if (!hasFailed) report("This browser has no room to keep the scene, so a reload will lose it.");
      hasFailed = true;
    }
  };
  effect(() => {
    if (settled.value !== saved) saving = saving.then(save);
  });
}

export async function restore(): Promise<void> {
  await open("The saved scene", stored());
  if (!isReady.value)
    show({
      ...(await readExample(DEFAULT_EXAMPLE)),
      view: "routes",
      showsField: false,
      diagram: EXAMPLE_DIAGRAM,
    });
  saveEveryChange();
  addEventListener("hashchange", openLink);
  await openLink();
}

export async function copyLink(): Promise<void> {
  const link = new URL(`#${await encode(scene.value)}`, location.href).href;
  if (link.length > LONGEST_LINK) return report("This map is too detailed for a link. Save the map instead.");
  if ((await copy("link", link)) && link.length > LONGEST_SAFE_LINK) {
    const text = `The link is copied. It holds the whole map, in ${link.length.toLocaleString("en")} characters, so a chat may cut it.`;
    notice.value = { text, kind: "note" };
  }
}
