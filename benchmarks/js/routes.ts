/** Single routes with four headings, beside PathFinding.js and EasyStar. */

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { Grid, type Position } from "../../js/dist/index.js";
import { runs } from "./geometry.js";
import { geometricMean, mean, median, repeat, seeded, timed } from "./measure.js";
import { type Answer, type Ask, easyStar, FINDERS, fewestSteps, type Pair } from "./peers.js";
import { duration, rounded, row, table, times } from "./table.js";

/** A peer runs the fewest pairs, then up to the most while its seconds last. */
const FEWEST_PAIRS = 8;
const MOST_PAIRS = 50;
const PEER_SECONDS = 6;
const WARMING_SECONDS = 0.2;
const PASSES = 5;
const PREPARATIONS: Record<string, (grid: Grid) => void> = {
  unprepared: () => {},
  prepared: (grid) => grid.prepare(),
  "fully prepared": (grid) => grid.prepare({ full: true }),
};

function connectedPairs(grid: Grid, count: number, seed: number): Pair[] {
  const random = seeded(seed);
  const cell = (): Position => [random(0, grid.width), random(0, grid.height)];
  return repeat(count, () => {
    for (;;) {
      const [start, goal] = [cell(), cell()];
      if (grid.isFree(start) && grid.isFree(goal) && grid.route(start, goal)?.steps) return [start, goal];
    }
  });
}

/** Runs a job on the pairs in turn for a moment, so that the engine has optimised its code. */
function warm(job: (pair: Pair) => unknown, pairs: Pair[]): void {
  const end = performance.now() + WARMING_SECONDS * 1000;
  for (let index = 0; performance.now() < end; index++) job(pairs[index % pairs.length]!);
}

function answers(ask: Ask, pairs: Pair[]): Answer[] {
  const end = performance.now() + PEER_SECONDS * 1000;
  return pairs.flatMap((pair, index) => (index < FEWEST_PAIRS || performance.now() < end ? ask(pair) : []));
}

const meanTime = (given: Answer[], part: "clone" | "search") => mean(given.map((answer) => answer[part]));

/** The finder whose search is fastest on the first pairs. The clone is the same for all. */
function fastestFinder(rows: number[][], pairs: Pair[], others: Pair[]) {
  const trials = Object.entries(FINDERS).map(([name, peer]) => {
    const ask = peer(rows);
    warm(ask, others);
    return { name, ask, time: meanTime(pairs.slice(0, FEWEST_PAIRS).map(ask), "search") };
  });
  return trials.sort((a, b) => a.time - b.time)[0]!;
}

/** Seconds for a route: the median of some passes, each after a pass on other pairs. */
function ourTime(route: (pair: Pair) => unknown, pairs: Pair[], others: Pair[]): number {
  warm(route, others);
  const passes = repeat(PASSES, () => {
    others.forEach(route);
    return timed(() => pairs.forEach(route))[0];
  });
  return median(passes) / pairs.length;
}

/** How many of a peer's routes are not the shortest. Any other difference from our steps is an error. */
function countLonger(rows: number[][], pairs: Pair[], steps: number[], given: Answer[]): number {
  return pairs.filter((pair, index) => {
    const [ours, theirs] = [steps[index]!, given[index]!.cells.length - 1];
    if (ours === theirs) return false;
    assert(
      theirs > ours && ours === fewestSteps(rows, pair),
      `${JSON.stringify(pair)}: ${ours} steps, a peer ${theirs}`,
    );
    return true;
  }).length;
}

function measure(path: string) {
  const grid = Grid.fromText(readFileSync(path, "utf8"));
  const walls = grid.toWalls();
  const rows = repeat(grid.height, (y) => [...walls.subarray(y * grid.width, (y + 1) * grid.width)]);
  const [all, others] = [connectedPairs(grid, MOST_PAIRS, 1), connectedPairs(grid, MOST_PAIRS, 2)];

  const finder = fastestFinder(rows, all, others);
  const found = answers(finder.ask, all);
  const star = easyStar(rows);
  warm(star, others);
  const starred = answers(star, all.slice(0, found.length));
  const pairs = all.slice(0, starred.length);
  found.length = pairs.length;

  const ourRoutes = () => pairs.map((pair) => grid.route(...pair)!);
  const scores = () => ourRoutes().map(({ steps, turns }) => ({ steps, turns }));
  const expected = scores();
  const ours = Object.values(PREPARATIONS).map((prepare) => {
    prepare(grid);
    assert.deepEqual(scores(), expected, `preparing changes a route's steps or turns on ${path}`);
    return ourTime(([start, goal]) => grid.route(start, goal), pairs, others);
  });
  const turns = [found, starred, ourRoutes()].map((given) =>
    mean(given.map(({ cells }) => runs(cells).length - 1)),
  );
  grid.free();
  const steps = expected.map((score) => score.steps);
  return {
    pairs: pairs.length,
    finder: finder.name,
    clone: meanTime(found, "clone"),
    search: meanTime(found, "search"),
    star: meanTime(starred, "search"),
    ours,
    turns,
    longer: [found, starred].map((given) => countLonger(rows, pairs, steps, given)),
  };
}

export function routes(folder: string, filter: string): void {
  const files = readdirSync(folder)
    .filter((file) => file.endsWith(".map") && basename(file, ".map").includes(filter))
    .sort((a, b) => (a.toLowerCase() < b.toLowerCase() ? -1 : 1));
  assert(files.length > 0, `no map in ${folder} matches`);
  const states = Object.keys(PREPARATIONS);
  const peers = ["finder", "PathFinding.js", "its search alone", "EasyStar"];
  table("Routes in JavaScript", ["map", "pairs", ...peers, ...states, "their turns / ours"]);
  const maps = files.map((file) => {
    const name = basename(file, ".map");
    const { pairs, finder, clone, search, star, ours, turns, longer } = measure(join(folder, file));
    const against = (pathFinding: number) => ours.map((time) => Math.min(pathFinding, star) / time);
    const [ratios, withoutClone] = [against(clone + search), against(search)];
    const bends = [Math.min(turns[0]!, turns[1]!), turns[2]!].map(rounded).join(" / ");
    row(name, pairs, finder, ...[clone + search, search, star].map(duration), ...ratios.map(times), bends);
    return { name, ratios, withoutClone, longer };
  });
  const means = (key: "ratios" | "withoutClone") =>
    states.map((_, state) => times(geometricMean(maps.map((map) => map[key][state]!))));
  row("geometric mean", "", "", "", "", "", ...means("ratios").map((ratio) => `**${ratio}**`), "");
  console.log("\nThe ratios are to the faster of PathFinding.js, with the clone of its grid, and EasyStar.");
  console.log(`If the clone were free, their geometric means would be ${means("withoutClone").join(", ")}.`);
  const misses = maps.flatMap(({ name, longer }) =>
    ["PathFinding.js", "EasyStar"].flatMap((peer, index) =>
      longer[index] ? `${longer[index]} of ${peer} on ${name}` : [],
    ),
  );
  console.log(
    misses.length === 0
      ? "\nAll three take the same number of steps on every pair."
      : `\nRoutes with more steps than rookpath and a breadth-first search take: ${misses.join(", ")}.`,
  );
}
