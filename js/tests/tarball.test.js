/** The package as a user gets it: packed, installed outside the checkout, and used with no settings. */

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { launch, serve, skip } from "./browser.js";
import { ROOT } from "./support.js";

/** A module whose `answer` needs both entry points. */
const consumer = (main, files) => `
  import { Grid, routeDiagram } from "${main}";
  import { readMap } from "${files}";
  const boxes = [0, 1].map((id) => ({ id, x: 100 * id, y: 0, width: 40, height: 40 }));
  const [wire] = routeDiagram({ boxes, wires: [{ from: { box: 0 }, to: { box: 1 } }] });
  const routes = [Grid.fromText("A#\\n.B").route(), readMap(new TextEncoder().encode("P1 3 1 0 0 0")).route([0, 0], [2, 0])];
  export const answer = [...routes.map((route) => route.commands), ...wire.points].join("; ");`;
const ANSWER = "F1 L F1; F2; 40,20; 100,20";

const PAGE = `<!doctype html><script type="module">
  import { answer } from "./answer.js";
  const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  window.answers = new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => resolve([answer, data]);
    worker.onerror = ({ message }) => reject(new Error(message));
  });
</script>`;

const TYPED = `
  import { Grid, type Route, RookpathError, routeDiagram } from "rookpath";
  import { readMap } from "rookpath/files";
  const grid: Grid = readMap(new Uint8Array(1), { image: () => new ArrayBuffer(1), threshold: 9 });
  export const route: Route | null = grid.route([0, 0], [[1, 1]], { turnCost: 3, facing: ["S", "E"] });
  export const field: Float64Array = Grid.fromWalls(new Uint8Array(4), 2).field({ goal: [0, 0] });
  export const layers: Float64Array[] = grid.field({ perHeading: true });
  export const cell: [number, number] = grid.flow([0, 0]).next([1, 1]).cells;
  export const points: [number, number][] | null | undefined = routeDiagram({ boxes: [], wires: [] })[0]?.points;
  export const isMemory = (error: unknown) => error instanceof RookpathError && error.kind === "memory";
  // @ts-expect-error
  grid.route([0, 0], [1, 1], { turncost: 3 });
  // @ts-expect-error
  grid.tradeoffs([0, 0], [1, 1], { minimize: "turns" });
  // @ts-expect-error
  grid.native;`;

let folder;
let packed;

function run(program, args, options) {
  const { status, stdout, stderr, error } = spawnSync(program, args, {
    cwd: folder,
    encoding: "utf8",
    ...options,
  });
  assert.equal(status, 0, `${program}: ${error ?? ""}${stdout}${stderr}`);
  return stdout;
}

const tool = (name, ...args) => run(join(ROOT, "node_modules/.bin", name), args);
const write = (name, text) => writeFileSync(join(folder, name), text);

async function assertPageAnswers(root) {
  const browser = await launch();
  const server = await serve(root);
  try {
    const page = await browser.newPage();
    const errors = [];
    page.on("pageerror", (error) => errors.push(error));
    await page.goto(server.url);
    assert.deepEqual([await page.evaluate("window.answers"), errors], [[ANSWER, ANSWER], []]);
  } finally {
    await Promise.all([browser.close(), server.close()]);
  }
}

before(() => {
  folder = realpathSync(mkdtempSync(join(tmpdir(), "rookpath-")));
  const report = run("npm", ["pack", "--ignore-scripts", "--json", "--pack-destination", folder], {
    cwd: ROOT,
  });
  // It is a list until npm 11, and keyed by name from npm 12.
  [packed] = Object.values(JSON.parse(report));
  write("package.json", '{ "type": "module" }');
  write("index.html", PAGE);
  write("worker.js", 'import { answer } from "./answer.js"; postMessage(answer);');
  run("npm", ["install", "--offline", "--no-audit", "--no-fund", `./${packed.filename}`]);
});

after(() => rmSync(folder, { recursive: true, force: true }));

test("it holds the built package and its documents only", () => {
  const others = packed.files.filter(
    ({ path }) => !/^(js\/dist\/|docs\/|LICENSE|README|package\.json)/.test(path),
  );
  assert.deepEqual(others, []);
});

test("it routes in Node with nothing on PATH", () => {
  write("main.js", `${consumer("rookpath", "rookpath/files")} console.log(answer);`);
  assert.equal(run(process.execPath, ["main.js"], { env: { PATH: "" } }).trim(), ANSWER);
});

test("its types pass a strict check", () => {
  write("typed.ts", TYPED);
  for (const module of ["nodenext", "preserve"])
    tool(
      "tsc",
      "--strict",
      "--noEmit",
      "--skipLibCheck",
      "false",
      "--module",
      module,
      "--lib",
      "es2022",
      "typed.ts",
    );
});

test("Vite bundles it for a page and a worker", { skip }, async () => {
  write("answer.js", consumer("rookpath", "rookpath/files"));
  tool("vite", "build");
  await assertPageAnswers(join(folder, "dist"));
});

test("a page and a worker load it with no bundler", { skip }, async () => {
  const dist = "./node_modules/rookpath/js/dist";
  write("answer.js", consumer(`${dist}/index.js`, `${dist}/files.js`));
  await assertPageAnswers(folder);
});
