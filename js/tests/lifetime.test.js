/** Answers are plain data, and objects live until they are freed. */

import assert from "node:assert/strict";
import { once } from "node:events";
import { test } from "node:test";
import { Worker } from "node:worker_threads";
import { Grid } from "rookpath";
import { refuses, typed } from "./support.js";

const MAP = "A#./.../.#B";

test("routes survive JSON and structuredClone, those of a batch too", () => {
  const grid = typed(MAP);
  const route = grid.route();
  for (const clone of [
    structuredClone,
    (value) => JSON.parse(JSON.stringify(value)),
    (value) => ({ ...value }),
  ]) {
    assert.deepEqual(clone(route), route);
    assert.deepEqual(clone(grid.batch(grid.starts, grid.goals)[0]), route);
  }
  const [listed] = grid.batch(grid.starts, grid.goals);
  assert.equal(listed.cells, listed.cells);
  listed.cells = [];
  assert.deepEqual(listed.cells, []);
  const layout = grid.wires(grid.starts, grid.goals);
  assert.deepEqual(structuredClone(layout), layout);
});

test("answers outlive their grid and the growth of the module's memory", () => {
  const ask = (grid) => [
    grid.batch(grid.starts, grid.goals),
    grid.field(),
    grid.reachable(),
    grid.matrix(grid.starts),
    grid.toWeights(),
  ];
  const grid = typed(MAP);
  const answers = ask(grid);
  grid.free();
  Grid.fromWalls(new Uint8Array(2e6), 2000).field({ goal: [0, 0] });
  assert.deepEqual(answers, ask(typed(MAP)));
});

test("a flow outlives edits and its grid", () => {
  const grid = typed(MAP);
  const [flow, route] = [grid.flow(), grid.route()];
  grid.block([1, 1]);
  assert.equal(grid.route(), null);
  assert.deepEqual(flow.route([0, 0]), route);
  grid.free();
  assert.deepEqual(flow.route([0, 0]), route);
});

test("use after free throws, and a second free does not", () => {
  const grid = typed(MAP);
  const [copy, flow] = [grid.copy(), grid.flow()];
  for (const object of [grid, flow, grid, flow]) object.free();
  for (const use of [() => grid.route(), () => grid.block([0, 0]), () => grid.starts, () => grid.copy()])
    refuses(use, "option", /this grid has been freed/);
  for (const use of [() => flow.route([0, 0]), () => flow.next([0, 0])])
    refuses(use, "option", /this flow has been freed/);
  assert.equal(copy.route().steps, 4);
  copy.free();
  refuses(() => copy.route(), "option", /freed/);
});

test("a worker thread routes and posts its answer", async () => {
  const script = `
    const { parentPort, workerData } = require("node:worker_threads");
    import(workerData.url).then(({ Grid }) => {
      parentPort.postMessage(Grid.fromText(workerData.map).batch([0, 0], [2, 2]));
    });`;
  const workerData = { url: import.meta.resolve("rookpath"), map: MAP.replaceAll("/", "\n") };
  const [routes] = await once(new Worker(script, { eval: true, workerData, execArgv: [] }), "message");
  assert.deepEqual(routes, [typed(MAP).route()]);
});
