/** `rookpath/files`: each format, the reading options, ROS images and masks, and real maps. */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Grid } from "rookpath";
import { readMap, withKeepOut, withSpeedMask } from "rookpath/files";
import { DATA, needsData, ROOT, refuses, typed } from "./support.js";

const example = (name) => join(ROOT, "examples", name);
const sample = (name) => join(ROOT, "crates/rookpath-cli/tests/cases", name);
const table = (path) =>
  readFileSync(path, "utf8")
    .split(/\r?\n/)
    .slice(1)
    .filter(Boolean)
    .map((row) => row.split("\t"));

function load(path, options) {
  return readMap(readFileSync(path), { name: path, image: readFileSync, ...options });
}

const pgm = (...greys) => Buffer.concat([Buffer.from(`P5 ${greys.length} 1 255\n`), Buffer.from(greys)]);
const YAML = Buffer.from("image: row.pgm\nresolution: 0.5\norigin: [1, 2, 0]\n");

test("each format is told from its content", () => {
  const size = (grid) => [grid.width, grid.height, grid.freeCount];
  assert.deepEqual(size(load(example("warehouse.txt"))), [38, 14, 293]);
  assert.deepEqual(size(load(example("office.png"))), [240, 160, 35_112]);
  assert.deepEqual(size(load(example("office.yaml"))), [240, 160, 26_704]);
  assert.deepEqual(size(readMap(Buffer.from("type octile\nheight 1\nwidth 3\nmap\n.T.\n"))), [3, 1, 2]);
  assert.equal(load(sample("pillow_bool.npy")).freeCount, 5);
  assert.equal(load(sample("trailer.jpg")).freeCount, 64);
  assert.equal(load(sample("hall.xlsx")).route().steps, 6);
  assert.equal(load(sample("level.tmj"), { layer: "rocks" }).route([0, 0], [3, 0]).steps, 5);
  const [walls, both] = ["walls", ["walls", "water"]].map((layer) => load(example("keep.tmx"), { layer }));
  assert.ok(walls.width === 24 && both.freeCount < walls.freeCount);
  const river = load(sample("river.asc"));
  assert.equal(river.route(river.toCell(510, 840), river.toCell(560, 840)).cost * river.resolution, 325);
});

test("markers, weights and closed steps arrive as fromText reads them", () => {
  const all = (grid) => [
    grid.toWeights(),
    grid.starts,
    grid.goals,
    grid.countClosedSteps(),
    grid.origin,
    grid.notes,
  ];
  for (const path of [
    example("mouse.txt"),
    sample("lanes.txt"),
    sample("river.asc"),
    sample("small_weights.csv"),
  ])
    assert.deepEqual(all(readMap(readFileSync(path))), all(Grid.fromText(readFileSync(path, "utf8"))));
  assert.equal(load(sample("lanes.txt")).route().steps, 8);
  refuses(() => readMap(Buffer.from("0,1\n1,1")).route([1, 0], [1, 1]), "position", /`values: "weights"`/);
});

test("a file is a buffer or a view into one, and never a string", () => {
  const { buffer } = Uint8Array.from(Buffer.from("?A.B?"));
  const utf16 = Buffer.from("\ufeffA.B", "utf16le");
  for (const file of [Buffer.from("A·B"), buffer.slice(1, 4), new DataView(buffer, 1, 3), utf16])
    assert.equal(readMap(file).route().steps, 2);
  refuses(() => readMap([46, 46]), TypeError, /`file`/);
  refuses(() => readMap("level.png"), TypeError, /`file` must be a file's content/);
  refuses(() => readMap(YAML, { image: String(pgm(254)) }), TypeError, /`image`/);
  refuses(() => readMap(Buffer.from("A?")), "map", /^the file, line 1/);
});

test("reading options of each type are obeyed", () => {
  const weights = (file, options) => [...readMap(Buffer.from(file), options).toWeights()].join(" ");
  assert.equal(weights(".~?!", { weight: { "~": 4 }, blocked: "?", free: "!" }), "1 4 Infinity 1");
  assert.equal(
    weights("7,8,9,6", { blockedValue: [7, 6], freeValue: 8, valueWeight: { 9: 4 } }),
    "Infinity 1 4 Infinity",
  );
  assert.equal(
    weights("?\n?,2,3", { skipLines: 1, skipColumns: 1, values: "weights", weightScale: 2 }),
    "4 6",
  );
  assert.equal(weights(pgm(0, 150, 255), { threshold: 200, invert: true }), "1 1 Infinity");
  assert.equal(load(sample("lanes_ascii.txt"), { arrows: true }).route().steps, 8);
  assert.match(load(sample("nan_row.csv")).notes.join(), /`empty/);
  refuses(() => load(sample("level.tmj")), "map", /level\.tmj.*rocks.*`layer`/);
  refuses(() => readMap(Buffer.from(".."), { threshold: 256 }), "option", /0 to 255/);
  refuses(() => readMap(Buffer.from(".."), { skip_lines: 1 }), "option", /write `skipLines`/);
  refuses(() => readMap(readFileSync(example("office.png")).subarray(0, 200)), "map", /./);
});

test("a ROS map takes its image as bytes or from a function", () => {
  const bytes = pgm(254, 205, 0);
  for (const image of [bytes, (path) => ({ "row.pgm": bytes })[path]]) {
    const grid = readMap(YAML, { image });
    assert.deepEqual([[...grid.toWalls()], grid.resolution, grid.origin], [[0, 1, 1], 0.5, [1, 2, 0]]);
  }
  assert.equal(readMap(YAML, { image: bytes, unknown: "free" }).freeCount, 2);
  assert.equal(
    readMap(YAML, { name: "C:\\maps\\a.yaml", image: (path) => ({ "C:/maps/row.pgm": bytes })[path] }).width,
    3,
  );
  refuses(() => readMap(YAML), "map", /row\.pgm.*`image`/);
  refuses(() => readMap(YAML, { image: async () => bytes }), TypeError, /`image`.*Promise/);
  refuses(() => readMap(YAML, { image: () => JSON.parse("{") }), SyntaxError, /JSON/);
  assert.equal(readMap(YAML, { image: () => readMap(Buffer.from("..")) && bytes }).freeCount, 1);
});

test("masks block cells and slow them", () => {
  const grid = typed("A.B");
  grid.setFrame(0.5, [1, 2, 0]);
  assert.deepEqual([...withKeepOut(grid, YAML, { image: pgm(254, 0, 254) }).toWalls()], [0, 1, 0]);
  const slow = withSpeedMask(grid, Buffer.from(`${YAML}mode: raw\n`), { image: pgm(0, 50, 75) });
  assert.deepEqual([[...slow.toWeights()], slow.route().cost, grid.route().cost], [[1, 2, 4], 6, 2]);
  refuses(() => withKeepOut(typed("..."), YAML, { image: pgm(0) }), "option", /resolution/);
  refuses(() => withKeepOut({}, YAML, {}), TypeError, /`grid`/);
});

test("fromText sends a heavy format to readMap", () => {
  for (const path of [example("keep.tmx"), sample("level.tmj")])
    refuses(() => Grid.fromText(readFileSync(path, "utf8")), "map", /`readMap` from "rookpath\/files"/);
  refuses(() => Grid.fromText(String(YAML)), "map", /ROS map needs `readMap`/);
});

test("real maps have the expected cells and routes", needsData, () => {
  for (const [file, flags, width, height, free, from, to, ...measures] of table(join(DATA, "expected.tsv"))) {
    if (width * height > 4e6) continue;
    const flag = (name) => flags.match(`--${name} (\\S+)`)?.[1];
    let grid = load(join(DATA, file), { unknown: flag("unknown"), blocked: flag("blocked") });
    if (flag("clearance")) grid = grid.withClearance(grid.lengthInCells(Number(flag("clearance"))));
    const points = [from, to].map((point) => point.split(",").map(Number));
    const ends = flags.includes("--world") ? points.map((point) => grid.toCell(...point)) : points;
    const [shortest, straightest] = [grid.route(...ends), grid.route(...ends, { minimize: "turns" })];
    assert.deepEqual(
      [
        file,
        grid.width,
        grid.height,
        grid.freeCount,
        shortest.steps,
        shortest.turns,
        straightest.turns,
        straightest.steps,
      ],
      [file, ...[width, height, free, ...measures].map(Number)],
    );
  }
});

test("a Moving AI scenario has its published lengths", needsData, () => {
  const path = join(DATA, "benchmark/den520d.map");
  const rows = table(`${path}.scen`)
    .filter((_, i) => i % 10 === 0)
    .map((row) => row.slice(4).map(Number));
  const [starts, goals] = [0, 2].map((column) => rows.map((row) => row.slice(column, column + 2)));
  const routes = load(path).batch(starts, goals, { diagonal: true, minimize: "length" });
  assert.ok(rows.length > 50 && rows.every((row, i) => Math.abs(routes[i].length - row[4]) < 0.006));
});
