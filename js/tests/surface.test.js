/** The public names, which programs depend on. After adding one, run this with ROOKPATH_BLESS=1. */

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import * as main from "rookpath";
import * as files from "rookpath/files";
import { ROOT, typed } from "./support.js";

const read = (path) => readFileSync(join(ROOT, path), "utf8").replace(/\/\*\*.*?\*\//gs, "");
const captures = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);

function exported(entry, values, declarations) {
  const text = read(declarations);
  const listed = captures(text, /^export (?:type )?\{(.*?)\}/gms).flatMap((list) =>
    list.replace(/\btype /g, "").match(/\w+/g),
  );
  const declared = [...listed, ...captures(text, /^export (?:declare )?\w+ (\w+)/gm)];
  for (const name of Object.keys(values)) assert.ok(declared.includes(name), `${name} has no declaration`);
  return declared.map((name) => `${entry}: ${name in values ? "value" : "type"} ${name}`);
}

function members(name, declarations) {
  const [, body] = read(declarations).match(RegExp(`class ${name} .*?^(.*?)^}`, "ms"));
  return captures(body, /^ {4}(?:readonly |get )?((?:static )?\w+)[(:?]/gm).map(
    (member) => `${name}: ${member}`,
  );
}

test("the exported names are those of surface.txt", () => {
  const names = new Set([
    ...exported("rookpath", main, "js/dist/index.d.ts"),
    ...exported("rookpath/files", files, "js/dist/files.d.ts"),
    ...members("Grid", "js/dist/grid.d.ts"),
    ...members("Flow", "js/dist/flow.d.ts"),
    ...members("RookpathError", "js/dist/errors.d.ts"),
  ]);
  const sorted = [...names].sort();
  if (process.env.ROOKPATH_BLESS) writeFileSync(join(ROOT, "js/tests/surface.txt"), `${sorted.join("\n")}\n`);
  assert.deepEqual(sorted, read("js/tests/surface.txt").trim().split(/\r?\n/));
});

test("every option that the library takes has a type", () => {
  const [grid, unknown] = [typed("A.B"), { nonsense: 1 }];
  const calls = [
    ...["route", "field", "prepare"].map((method) => () => grid[method](unknown)),
    () => grid.matrix([], unknown),
    () => grid.wires([], [], unknown),
    () => typed("A.B", unknown),
  ];
  const declared = captures(read("js/src/types.ts"), /^ {2}(\w+):/gm);
  for (const call of calls) {
    assert.throws(call, ({ message }) => {
      const options = message.split("the options are ")[1].split(", ");
      assert.deepEqual(
        options.filter((option) => !declared.includes(option)),
        [],
      );
      return options.length >= 10;
    });
  }
});
