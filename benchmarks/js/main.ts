/** Measures the npm package beside its JavaScript peers. Build it first, with `npm ci` in the repository's root. */

import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { diagrams } from "./diagrams.js";
import { routes } from "./routes.js";
import { size } from "./size.js";

const USAGE = `usage: npm --prefix benchmarks/js start -- [routes] [diagrams] [size] [--quick]

Runs these parts, or all. --quick runs few pairs and scenes, to check that it works.
ROOKPATH_DATA names a folder with Moving AI maps in benchmark/, and wires/diagram.json.`;

function refuse(): never {
  console.error(USAGE);
  process.exit(2);
}

/** npm runs a script in its package's folder, and keeps the caller's in INIT_CWD. */
function data(path: string): string {
  return resolve(process.env.INIT_CWD ?? "", process.env.ROOKPATH_DATA ?? refuse(), path);
}

const { values, positionals } = parseArgs({ strict: false, options: { quick: { type: "boolean" } } });
const isQuick = values.quick === true;
if (Object.keys(values).some((name) => name !== "quick")) refuse();

const parts = new Map<string, () => void | Promise<void>>([
  ["routes", () => routes(data("benchmark"), isQuick)],
  ["diagrams", () => diagrams(data("wires/diagram.json"), isQuick)],
  ["size", size],
]);
const names = positionals.length > 0 ? positionals : [...parts.keys()];
for (const part of names.map((name) => parts.get(name) ?? refuse())) await part();
