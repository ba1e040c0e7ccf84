/** Where the map comes from: an example, or the user's own files. */

import { signal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { ReadOptions } from "rookpath";
import { Card, Select, Words } from "../controls";
import { Runner } from "../runner";
import { LONGEST_NAME } from "../scene";
import { edit, look, notice, report, scene } from "../store";
import { DEFAULT_SETTINGS, EXAMPLES, readExample } from "./examples";
import { camera, tool } from "./stage";

/** A larger map opens with the tool that pans. */
const MOST_CELLS_TO_PAINT_AT_ONCE = 10_000;

const words = (typed: string) => typed.split(",").map((word) => word.trim());
const weights = (typed: string) =>
  Object.fromEntries(
    typed
      .trim()
      .split(/,?\s+|,/)
      .map((entry) => [
        entry.slice(0, entry.lastIndexOf("=")),
        Number(entry.slice(entry.lastIndexOf("=") + 1)),
      ]),
  );

/** For each reading option, an example, and the value for what the user typed. A list stands for a choice. */
const READ_OPTIONS: Record<
  keyof ReadOptions,
  [example: string, parse: (typed: string) => unknown] | { choices: unknown[] }
> = {
  blocked: ["~^", String],
  free: ["_", String],
  weight: ["T=3, m=6", weights],
  values: { choices: ["walls", "weights", "tiles"] },
  layer: ["walls, rocks", words],
  sheet: ["Hall 3", String],
  threshold: ["128", Number],
  invert: { choices: [true] },
  unknown: { choices: ["blocked", "free"] },
  arrows: { choices: [true] },
  empty: { choices: ["blocked", "free"] },
  blockedValue: ["7, 17", (typed) => words(typed).map(Number)],
  freeValue: ["0", (typed) => words(typed).map(Number)],
  valueWeight: ["23=4", weights],
  weightScale: ["1", Number],
  skipLines: ["0", Number],
  skipColumns: ["0", Number],
  mapFormat: { choices: ["text", "movingai", "image", "ros", "npy", "tiled", "asc", "maze", "xlsx"] },
};

function namedIn(message: string): string[] {
  return Object.keys(READ_OPTIONS).filter((name) => new RegExp(`\`${name}[\`:]`).test(message));
}

const reader = new Runner("readFiles");
/** The files that were last offered, the options that they were read with, and what the reader said of them. */
const offered = signal<{ files: File[]; options: ReadOptions; said: string; hasFailed: boolean }>();

/** A bad file leaves the scene as it is. */
export async function openFiles(files: File[], options: ReadOptions = {}): Promise<void> {
  if (files.length === 0) return;
  const { result, error } = await reader.ask({ files, options });
  offered.value = { files, options, said: error ?? result!.notes.join("; "), hasFailed: !result };
  if (!result) {
    if (namedIn(error!).length > 0) look({ view: "routes" });
    return report(error);
  }
  const { name, floor, places, notes } = result;
  const { minimize, turnCost, diagonal } = scene.value.settings;
  edit({
    view: "routes",
    name: name.slice(0, LONGEST_NAME),
    floor,
    places,
    settings: { ...DEFAULT_SETTINGS, minimize, turnCost, diagonal },
  });
  notice.value = notes.length > 0 ? { text: `${name}: ${notes.join("; ")}.`, kind: "note" } : undefined;
  if (floor.weights.length > MOST_CELLS_TO_PAINT_AT_ONCE) tool.value = "move";
  camera.fit();
}

async function openExample(name: string): Promise<void> {
  edit(await readExample(name));
  offered.value = notice.value = undefined;
  camera.fit();
}

/** The options that the reader's words name stand first, and the others are folded away. */
function ReadingOptions({ files, options, said, hasFailed }: NonNullable<typeof offered.value>) {
  const form = useRef<HTMLFormElement>(null);
  useLayoutEffect(() => form.current!.reset(), [files]);
  useLayoutEffect(() => {
    if (hasFailed && namedIn(said).length > 0) form.current!.scrollIntoView({ block: "nearest" });
  }, [files, said, hasFailed]);
  function submit(event: SubmitEvent) {
    event.preventDefault();
    const entries = new FormData(form.current!);
    const given = Object.entries(READ_OPTIONS).flatMap(([name, how]) => {
      const typed = String(entries.get(name));
      return typed
        ? [[name, "choices" in how ? how.choices.find((choice) => String(choice) === typed) : how[1](typed)]]
        : [];
    });
    openFiles(files, Object.fromEntries(given));
  }
  const rows = (isNamed: boolean) =>
    Object.entries(READ_OPTIONS)
      .filter(([name]) => (name in options || namedIn(said).includes(name)) === isNamed)
      .map(([name, how]) => {
        const field = { name, id: `read-${name}` };
        return (
          <div key={name} class="row option">
            <label for={field.id}>{name}</label>
            {"choices" in how ? (
              <select {...field}>
                {["", ...how.choices].map((choice) => (
                  <option key={String(choice)}>{String(choice)}</option>
                ))}
              </select>
            ) : (
              <input type="text" placeholder={`such as ${how[0]}`} autocapitalize="off" {...field} />
            )}
          </div>
        );
      });
  return (
    <form ref={form} class="reading" onSubmit={submit}>
      {said && (
        <p class={hasFailed ? "hint problem" : "hint"}>
          <Words text={said.split("\n")[0]!} />
        </p>
      )}
      {rows(true)}
      <details>
        <summary>More ways to read {files[0]!.name}</summary>
        {rows(false)}
      </details>
      <button type="submit">Read it again</button>
    </form>
  );
}

export function MapCard() {
  const { name, floor } = scene.value;
  const picker = useRef<HTMLInputElement>(null);
  const examples = {
    "": "Examples…",
    ...Object.fromEntries([...EXAMPLES.keys()].map((name) => [name, name])),
  };
  return (
    <Card
      title="Map"
      aside={
        <span class="hint">
          {reader.isBusy.value ? "Reading…" : `${name}, ${floor.width} × ${floor.height}`}
        </span>
      }
    >
      <Select<string>
        label="Example"
        options={examples}
        value={EXAMPLES.has(name) ? name : ""}
        onChange={(name) => name && openExample(name).catch(report)}
      />
      {EXAMPLES.has(name) && <p class="hint">{EXAMPLES.get(name)!.about}</p>}
      <button type="button" onClick={() => picker.current!.click()}>
        Open your own…
      </button>
      <input
        ref={picker}
        type="file"
        multiple
        hidden
        onChange={({ currentTarget }) => {
          openFiles([...currentTarget.files!]);
          currentTarget.value = "";
        }}
      />
      <p class="hint">
        Or drop any map file on the page: text, a sheet, an image, a Tiled level, or a ROS .yaml with its
        image.
      </p>
      {offered.value && <ReadingOptions {...offered.value} />}
    </Card>
  );
}
