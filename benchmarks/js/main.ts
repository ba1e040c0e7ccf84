/** Measures the npm package beside its JavaScript peers. `benchmarks/run` builds it first. */

import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { diagrams } from "./diagrams.js";
import { routes } from "./routes.js";
import { size } from "./size.js";

const USAGE = `usage: npm --prefix benchmarks/js start -- [routes] [diagrams] [size] [--maps TEXT]

Runs these parts, or all, on the maps whose names contain TEXT.
ROOKPATH_DATA names a folder with Moving AI maps in benchmark/, and wires/diagram.json.`;

function refuse(): never {
  console.error(USAGE);
  process.exit(2);
}

/** npm runs a script in its package's folder, and keeps the caller's in INIT_CWD. */
function data(path: string): string {
  return resolve(process.env.INIT_CWD ?? "", process.env.ROOKPATH_DATA ?? refuse(), path);
}

const { values, positionals } = parseArgs({ strict: false, options: { maps: { type: "string" } } });
const { maps = "", ...unknown } = values;
if (typeof maps !== "string" || Object.keys(unknown).length > 0) refuse();

const parts = new Map<string, () => void | Promise<void>>([
  ["routes", () => routes(data("benchmark"), maps)],
  ["diagrams", () => diagrams(data("wires/diagram.json"))],
  ["size", size],
]);
const names = positionals.length > 0 ? positionals : [...parts.keys()];
for (const [name, part] of names.map((name) => [name, parts.get(name) ?? refuse()] as const)) {
  const start = performance.now();
  await part();
  console.error(`JavaScript's ${name}: ${Math.round((performance.now() - start) / 1000)} s`);
}
