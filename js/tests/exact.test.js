/** Every search against the oracle, on seeded grids that are not square. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { Grid } from "rookpath";
import { assertNear, NAMES, Oracle } from "./oracle.js";
import { random } from "./random.js";

const SIDES = ["N", "E", "S", "W"];

/** Every fifth grid is over 32 cells on both sides, so that the vector sweeps run. */
function problem(seed) {
  const draw = random(seed);
  const short = seed % 5 === 0 ? draw.whole(33, 36) : draw.whole(1, 9);
  const long = short + draw.pick([1, 4, 7, 33]);
  const [width, height] = draw.chance(0.5) ? [short, long] : [long, short];
  const [walls, weights] = [
    draw.pick([0, 0.1, 0.2, 0.3]),
    draw.pick([[1], [1], [1, 2, 5], [0.25, 1, 1.001, 7.5]]),
  ];
  const all = Array.from({ length: width * height }, (_, i) => [i % width, Math.floor(i / width)]);
  const rows = Array.from({ length: height }, () => []);
  for (const [x, y] of all) rows[y][x] = x + y > 0 && draw.chance(walls) ? 0 : draw.pick(weights);
  const free = all.filter(([x, y]) => rows[y][x]);
  const cells = (count) => Array.from({ length: count }, () => draw.pick(free));
  const lanes = cells(draw.chance(0.25) ? free.length >> 3 : 0).map((cell) => [cell, draw.pick(SIDES)]);
  const grid = Grid.fromWeights(rows);
  for (const lane of lanes) grid.oneWay(...lane);

  const moves = draw.pick([{}, {}, { diagonal: true }, { cutCorners: true }]);
  const names = Object.keys(moves).length > 0 ? NAMES : SIDES;
  const facing = () =>
    draw.pick([undefined, undefined, draw.pick(names), [draw.pick(names), draw.pick(names)]]);
  const mover = { ...moves, facing: facing(), endFacing: facing() };
  const objective = draw.pick([
    {},
    { minimize: "turns" },
    { minimize: "length" },
    { turnCost: draw.pick([0.5, 3, 40]) },
  ]);
  const options = { ...mover, ...objective };
  const oracleFor = (options) => new Oracle({ rows, lanes }, options);
  const [starts, goals] = [cells(draw.whole(1, 2)), cells(draw.whole(1, 2))];
  return { draw, grid, all, cells, starts, goals, mover, options, oracleFor, oracle: oracleFor(options) };
}

function forProblems(name, count, check) {
  test(name, () => {
    for (let seed = 0; seed < count; seed++) {
      try {
        check(problem(seed));
      } catch (cause) {
        throw new Error(`seed ${seed}: ${cause.message}`, { cause });
      }
    }
  });
}

function assertBest(oracle, route, [best], starts, goals) {
  assertNear(oracle.values(route), oracle.values(best));
  if (route !== null) oracle.replay(route, starts, goals);
}

forProblems(
  "route, batch and matrix, before and after preparing",
  150,
  ({ grid, cells, options, oracle }) => {
    const [starts, goals] = [cells(2), cells(3)];
    const searches = starts.map((start) => oracle.search([start], options.facing));
    const best = searches.map((at) => goals.map((goal) => at([goal], options.endFacing)));
    const overall = best.flat(2).sort((a, b) => oracle.compare(a, b));
    for (const prepare of [null, options, { ...options, full: true }]) {
      if (prepare) grid.prepare(prepare);
      assertBest(oracle, grid.route(starts, goals, options), overall, starts, goals);
      const matrix = grid.matrix(starts, { ...options, targets: goals });
      for (const [i, start] of starts.entries()) {
        assertNear(
          matrix[i],
          best[i].map(([sum]) => oracle.values(sum)[0]),
        );
        const batch = grid.batch(start, goals, options);
        for (const [j, goal] of goals.entries()) {
          assertBest(oracle, grid.route(start, goal, options), best[i][j], [start], [goal]);
          assertBest(oracle, batch[j], best[i][j], [start], [goal]);
        }
      }
    }
  },
);

forProblems("route with stops", 60, ({ grid, cells, starts, goals, options, oracleFor }) => {
  const via = cells(2);
  const oracle = oracleFor({ ...options, via });
  const best = oracle.search(starts, options.facing, { via })(goals, options.endFacing);
  assertBest(oracle, grid.route(starts, goals, { ...options, via }), best, starts, goals);
});

forProblems("tradeoffs", 30, ({ grid, starts, goals, mover, oracleFor }) => {
  const oracle = oracleFor({ ...mover, minimize: "turns" });
  const front = [];
  for (const sum of oracle.search(starts, mover.facing, { front: true })(goals, mover.endFacing))
    if (sum.cost < (front.at(-1)?.cost ?? Infinity) - 1e-7) front.push(sum);
  const routes = grid.tradeoffs(starts, goals, mover);
  assert.equal(routes.length, front.length);
  for (const [i, route] of routes.entries()) assertBest(oracle, route, [front[i]], starts, goals);
});

forProblems(
  "field, by heading too, and reachable",
  80,
  ({ draw, grid, all, starts, goals, options, oracle }) => {
    const field = (at, names) => all.map((cell) => oracle.values(at([cell], names)[0])[0]);
    const from = oracle.search(starts, options.facing);
    const to = oracle.search(goals, options.endFacing, { backward: true });
    for (const [ends, at, open] of [
      [{ start: starts }, from, "endFacing"],
      [{ goal: goals }, to, "facing"],
    ]) {
      assertNear(grid.field({ ...options, ...ends }), field(at, options[open]));
      const layers = grid.field({ ...options, ...ends, [open]: null, perHeading: true });
      assert.equal(layers.length, oracle.headings.length);
      for (const [i, heading] of oracle.headings.entries()) assertNear(layers[i], field(at, NAMES[heading]));
    }
    const [within, values] = [draw.whole(0, 20), field(from, options.endFacing)];
    const isWithin = (_, i) => values[i] < within + 1e-7;
    const range = grid.reachable(starts, { ...options, within });
    assert.deepEqual(range.cells, all.filter(isWithin));
    assertNear(range.values, values.filter(isWithin));
  },
);

forProblems("flow", 80, ({ grid, cells, goals, options: { facing, ...options }, oracle }) => {
  const at = oracle.search(goals, options.endFacing, { backward: true });
  const flow = grid.flow(goals, options);
  for (const start of cells(4)) {
    const route = flow.route(start, { facing });
    assertBest(oracle, route, at([start], facing), [start], goals);
    if (!route) continue;
    let mover = { cells: start, facing: route.startHeading };
    for (const cell of route.cells.slice(1)) {
      mover = flow.next(mover.cells, { facing: mover.facing });
      assert.deepEqual(mover.cells, cell);
    }
  }
});
