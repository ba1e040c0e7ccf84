/** Running out of memory, in a child process whose modules may have 32 MiB each. */

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { ROOT } from "./support.js";

const PAGES = 512;

/** Each of these is sent to the child as its source, and has to fail there. */
const GREEDY = {
  "a grid": ({ open }) => open(7000, 6000),
  "a text": ({ Grid }) => Grid.fromText(`${".".repeat(6000)}\n`.repeat(6000)),
  "a field": ({ open }) => open(2500, 2000).field({ goal: [0, 0] }),
  "a flow": ({ open }) => open(2500, 2000).flow([0, 0], { diagonal: true, turnCost: 1 }),
  "a range": ({ open }) => open(2500, 2000).reachable([0, 0]),
  "a batch": ({ open }) =>
    open(2500, 2000).batch([0, 0], [[2499, 1999]], { diagonal: true, turnCost: 1, maxRun: 50 }),
  "a long batch": ({ open }) => open(3, 2).batch([0, 0], Array(2.2e6).fill([2, 1])),
  "a matrix": ({ open }) => open(3, 2).matrix(Array(3000).fill([0, 0])),
  "a file": ({ readMap }) => readMap(new Uint8Array(4e7)),
  "an image": ({ readMap }) => readMap(Buffer.concat([Buffer.from("P4 16000 12000\n"), Buffer.alloc(24e6)])),
  "many small grids": ({ open, keep }) => {
    for (;;) keep(open(20, 10)).setWeight([0, 0], 2);
  },
  "many flows": ({ open, keep }) => {
    for (const grid = open(60, 50); ; ) keep(grid.flow([0, 0]));
  },
};

async function child(greedy) {
  const [{ Grid }, { readMap }] = [await import("rookpath"), await import("rookpath/files")];
  const kept = new Set();
  const keep = (object) => kept.add(object) && object;
  const open = (width, height) => keep(Grid.fromWalls(new Uint8Array(width * height), width));
  const early = readMap(Buffer.from("A#\n.B"));
  const outcomes = [];
  for (let round = 0; round < 2; round++) {
    try {
      greedy({ Grid, readMap, open, keep });
    } catch (error) {
      outcomes.push(error.kind ?? String(error));
    }
    for (const object of kept) object.free();
    outcomes.push(early.route().steps, readMap(Buffer.from("A..B")).route().steps);
  }
  console.log(JSON.stringify(outcomes));
}

for (const [name, greedy] of Object.entries(GREEDY)) {
  test(`no room for ${name} is an error, and the module routes afterwards`, () => {
    const args = [
      `--wasm-max-mem-pages=${PAGES}`,
      "--input-type=module",
      "--eval",
      `await (${child})(${greedy})`,
    ];
    const output = execFileSync(process.execPath, args, { cwd: ROOT });
    assert.deepEqual(JSON.parse(output), ["memory", 2, 3, "memory", 2, 3]);
  });
}
