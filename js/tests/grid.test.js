/** Each method and option that the oracle does not cover, with a value that can be checked by hand. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { Grid } from "rookpath";
import { assertNear } from "./oracle.js";
import { typed } from "./support.js";

const open = (width, height) => Grid.fromWalls(new Uint8Array(width * height), width);
const stepsAndTurns = (route) => route && [route.steps, route.turns];

test("rows, typed rows and flat arrays give the same grid", () => {
  const cells = [0, 7, 0, 0, 0, -1];
  for (const grid of [
    Grid.fromWalls([cells.slice(0, 3), cells.slice(3)]),
    Grid.fromWalls([Int8Array.of(0, 1, 0), [false, false, true]]),
    Grid.fromWalls(cells, 3),
    Grid.fromWalls(Float32Array.of(9, 0, 0.5, 0, 0, 0, 256).subarray(1), 3),
    Grid.fromWeights(Int16Array.of(1, 0, 1, 1, 1, -4), 3),
    typed(".#./..#"),
  ]) {
    assert.deepEqual(
      [grid.width, grid.height, grid.freeCount, grid.weighted, grid.countRegions()],
      [3, 2, 4, false, 2],
    );
    assert.deepEqual(grid.toWalls(), Uint8Array.of(0, 1, 0, 0, 0, 1));
    assert.deepEqual([grid.isFree([2, 0]), grid.isFree([1, 0]), grid.isFree([-1, 0])], [true, false, false]);
  }
});

test("weights are rounded, and block unless positive and finite", () => {
  const grid = Grid.fromWeights([[1.23449, 1e-9, 0, -1, NaN, Infinity]]);
  assert.deepEqual([...grid.toWeights()], [1.234, 0.001, Infinity, Infinity, Infinity, Infinity]);
  assert.equal(grid.weighted, true);
});

test("edits change cells, and a copy keeps the old ones", () => {
  const grid = open(4, 2);
  grid.blockRectangle([9, 9], [2, 1]);
  const copy = grid.copy();
  grid.block([0, 0]);
  grid.unblock([[3, 1]]);
  grid.setWeight([[1, 0], Int32Array.of(2, 0)], [2, 3]);
  grid.setWeight(
    [
      [3, 0],
      [0, 1],
    ],
    4,
  );
  grid.scaleWeights(
    [
      [0, 0],
      [1, 0],
    ],
    2.5,
  );
  assert.deepEqual([...grid.toWeights()], [Infinity, 5, 3, 4, 4, 1, Infinity, 1]);
  assert.deepEqual([...copy.toWalls()], [0, 0, 0, 0, 0, 0, 1, 1]);
});

test("no edit leaves a preparation stale", () => {
  const grid = typed("A..B/.##./....");
  assert.deepEqual([grid.prepare(), grid.prepare({ full: true }), grid.route().steps], [false, true, 3]);
  grid.block([1, 0]);
  assert.equal(grid.route().steps, 7);
});

test("lanes, exits, thin walls and bans on turning are set and undone", () => {
  const lane = typed("B...A/.###./.....");
  lane.oneWay(
    [
      [1, 0],
      [2, 0],
      [3, 0],
    ],
    "E",
  );
  assert.deepEqual([stepsAndTurns(lane.route()), lane.countClosedSteps()], [[8, 2], 4]);

  const room = typed("A./.B");
  room.addThinWalls([0, 0], "E");
  assert.deepEqual([room.closedExits([0, 0]), room.closedExits([1, 0])], [["E"], ["W"]]);
  assert.deepEqual([room.route({ cutCorners: true }).steps, room.route({ diagonal: true }).steps], [1, 2]);
  room.closeExits([0, 0], ["S"]);
  assert.equal(room.route(), null);
  room.openExits([0, 0], "S");
  assert.deepEqual(room.closedExits([0, 0]), ["E"]);
  room.openExits([
    [0, 0],
    [1, 0],
  ]);
  assert.equal(room.countClosedSteps(), 0);

  const dock = typed("#A#/#.#/..B");
  dock.forbidTurns([
    [1, 0],
    [1, 1],
  ]);
  assert.deepEqual(
    [dock.allowsTurns([1, 1]), dock.countNoTurnCells(), dock.route({ facing: "N" })],
    [false, 2, null],
  );
  const reversing = dock.route({ facing: "N", reverseCost: 2, turnCost: 1 });
  assert.deepEqual(
    [reversing.commands, reversing.cost, reversing.cells.join(" ")],
    ["B2 R F1", 6, "1,0 1,1 1,2 2,2"],
  );
  dock.allowTurns([1, 0]);
  assert.equal(dock.route({ facing: "N" }).turns, 3);
});

test("the methods named with… make a new grid", () => {
  const grid = open(9, 7);
  assert.equal(grid.withClearance(1).freeCount, 7 * 5);
  assert.match(grid.withClearance(0.5).notes[0], /changes nothing/);
  assert.equal(grid.withSize(3).freeCount, 7 * 5);
  assert.equal(grid.withTurnClearance(1).countNoTurnCells(), 63 - 35);
  assertNear(grid.withWallCost(4, 2).toWeights().subarray(27, 30), [4, 2, 1]);
  assert.deepEqual([grid.freeCount, grid.weighted, grid.countNoTurnCells(), grid.notes], [63, false, 0, []]);
  grid.block([4, 3]);
  assert.deepEqual(
    ["disc", "square"].map((shape) => grid.withClearance(0.6, { shape }).isFree([3, 2])),
    [true, false],
  );
});

test("markers stand in for ends that are left out", () => {
  const grid = typed("A..B/A...");
  assert.deepEqual(
    [grid.starts, grid.goals],
    [
      [
        [0, 0],
        [0, 1],
      ],
      [[3, 0]],
    ],
  );
  assert.deepEqual([grid.route().steps, grid.route([2, 1]).steps, grid.route(null, [1, 1]).steps], [3, 2, 1]);
  assert.equal(grid.route([2, 0], { facing: "w", turnCost: null }).turns, 2);
  grid.setMarkers([3, 1], [[1, 1]]);
  assert.deepEqual(
    [grid.copy().route().end, grid.tradeoffs()[0].steps, grid.flow().route([3, 1]).steps],
    [[1, 1], 2, 2],
  );
  assert.deepEqual([...grid.field()], [2, 1, 2, 3, 1, 0, 1, 2]);
  assert.deepEqual(grid.reachable({ within: 0 }).cells, [[3, 1]]);
});

test("a frame converts between cells and metres", () => {
  const grid = typed("A../##B");
  assert.deepEqual([grid.resolution, grid.origin], [null, null]);
  grid.setFrame(0.5, [-1, 2, 0]);
  assert.deepEqual([grid.resolution, grid.copy().origin], [0.5, [-1, 2, 0]]);
  assert.deepEqual(
    [grid.toCell(0.4, 2.1), grid.toWorld([2, 1]), grid.toWorld([[0, 0]])],
    [[2, 1], [0.25, 2.25], [[-0.75, 2.75]]],
  );
  const down = -Math.PI / 2;
  assertNear(grid.route({ poses: true }).poses.flat(), [
    -0.75,
    2.75,
    0,
    0.25,
    2.75,
    0,
    0.25,
    2.75,
    down,
    0.25,
    2.25,
    down,
  ]);
  grid.setFrame(0.05);
  assert.equal(grid.lengthInCells(0.15), 3);
});

test("limits, stops, centring and speed reach the search", () => {
  const hall = typed("A........../.........../..........B");
  const ports = { facing: "E", endFacing: "E" };
  for (const name of ["centre", "center"])
    assert.equal(hall.route({ ...ports, [name]: true }).commands, "F5 R F2 L F5");
  assert.equal(hall.route({ ...ports, minRun: 2, maxRun: 5 }).commands, "F5 R F2 L F5");
  assert.deepEqual([hall.route({ maxTurns: 0 }), hall.route({ minRun: 11 })], [null, null]);
  assert.deepEqual([hall.route().time, hall.route({ speed: 2, turnTime: 3 }).time], [null, 9]);

  const line = typed("A......B");
  assert.equal(line.route({ facing: "W", maxBend: 90 }), null);
  const via = [
    [5, 0],
    [2, 0],
  ];
  assert.deepEqual([line.route({ via }).steps, line.route({ via, anyOrder: true }).stops], [13, [1, 0]]);
  assert.equal(line.route({ via, viaFacing: [null, "N"], anyOrder: true }).turns, 2);
  line.block([4, 0]);
  const closest = line.route({ closest: true });
  assert.deepEqual(
    [closest.status, closest.end, line.route([4, 0], [0, 0], { snap: 1 }).start],
    ["closest", [3, 0], [3, 0]],
  );
});

test("batches pair their ends, and stations have headings", () => {
  const [grid, points] = [
    open(4, 2),
    [
      [0, 0],
      [3, 0],
    ],
  ];
  assert.deepEqual(
    grid
      .batch(points, [
        [0, 1],
        [1, 1],
      ])
      .map(stepsAndTurns),
    [
      [1, 0],
      [3, 1],
    ],
  );
  assert.deepEqual(grid.batch(points, [0, 1]).map(stepsAndTurns), [
    [1, 0],
    [4, 1],
  ]);
  const turns = (options) => grid.matrix(points, { minimize: "turns", ...options }).map((row) => [...row]);
  assert.deepEqual(turns({ headings: "E" }), [
    [0, 0],
    [4, 0],
  ]);
  assert.deepEqual(turns({ targets: [3, 0], targetHeadings: ["W"] }), [[2], [0]]);
  assert.deepEqual([grid.batch([], []), grid.matrix([])], [[], []]);
});

test("a flow moves many movers, and leaves those that cannot move", () => {
  const moved = typed("..B#.")
    .flow()
    .next(
      [
        [0, 0],
        [2, 0],
        [3, 0],
        [4, 0],
      ],
      { facing: ["W", "N", null, "S"] },
    );
  assert.deepEqual(moved, {
    cells: [
      [1, 0],
      [2, 0],
      [3, 0],
      [4, 0],
    ],
    facing: ["E", "N", null, "S"],
  });
  assert.equal(typed("...B").flow({ within: 2 }).route([0, 0]), null);
});

test("wires cross at a price, or not at all", () => {
  const ends = [
    [
      [0, 1],
      [2, 0],
    ],
    [
      [4, 1],
      [2, 2],
    ],
  ];
  const layout = open(5, 3).wires(...ends, { ids: ["a", 7], crossingCost: 3, facing: ["E", null] });
  assert.deepEqual(
    layout.map((route) => route.commands),
    ["F4", "F2"],
  );
  assert.deepEqual([layout.ids, layout.crossings, layout.total], [["a", "7"], [1, 1], 9]);
  const apart = open(5, 3).wires(...ends, { noCrossings: true });
  assert.deepEqual([apart.filter(Boolean).length, apart.ids, apart.crossings], [1, ["0", "1"], [0, 0]]);
});
