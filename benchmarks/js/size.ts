/** What each import downloads, and how long it takes. */

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { median, repeat, sum } from "./measure.js";
import { duration, row, table } from "./table.js";

const PROCESSES = 11;

const ours = (file: string) => new URL(`../../js/dist/${file}`, import.meta.url);
const theirs = (file: string) => new URL(`node_modules/libavoid-js/dist/${file}`, import.meta.url);
const load = (url: URL) => `(await import(${JSON.stringify(url)}))`;

/** Seconds for some code in a fresh process without tsx, after the code `before`. */
function freshTime(code: string, before = ""): number {
  const script = `${before}; const start = performance.now(); ${code}; console.log(performance.now() - start)`;
  const run = () =>
    execFileSync(process.execPath, ["--input-type=module", "--eval", script], { encoding: "utf8" });
  return median(repeat(PROCESSES, () => Number.parseFloat(run()) / 1000));
}

function report(name: string, files: URL[], seconds: number): void {
  const gzipped = sum(files.map((file) => gzipSync(readFileSync(file), { level: 9 }).length));
  row(name, `${Math.round(gzipped / 1000)} kB`, duration(seconds));
}

export function size(): void {
  table("The download", ["import", "gzipped", "import in Node"]);
  const [index, files] = [ours("index.js"), ours("files.js")];
  report("`rookpath`", [index, ours("core.js")], freshTime(load(index)));
  report("`rookpath/files` adds", [files], freshTime(load(files), load(index)));
  const ready = `await ${load(theirs("index-node.mjs"))}.AvoidLib.load()`;
  report("libavoid-js", [theirs("index.js"), theirs("libavoid.wasm")], freshTime(ready));
  console.log("\nlibavoid-js's files are those for a browser, and its time includes `AvoidLib.load()`.");
  console.log("rookpath/files compiles its module at first use, which is not in its time.");
}
