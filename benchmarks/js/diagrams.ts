/** Whole diagrams, from the boxes to the wires' points, beside libavoid-js. */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { AvoidLib } from "libavoid-js";
import { routeDiagram } from "../../js/dist/index.js";
import { type Drawing, inspect } from "./geometry.js";
import { libavoid } from "./libavoid.js";
import { mean, median, repeat, sum, timed } from "./measure.js";
import { type Scene, scene } from "./scenes.js";
import { duration, rounded, row, table } from "./table.js";

const SIZES = [
  [6, 10],
  [12, 30],
  [30, 80],
  [60, 150],
] as const;
const FIGURES = ["unrouted", "bends", "length", "crossings", "overlaps"] as const;

const SEEDS = 3;
const PASSES = 7;
/** Warming up takes so long, and the passes over a scene stop early once they have taken as long. */
const SECONDS = 2;

interface Router {
  name: string;
  draw(scene: Scene): Drawing;
}

const OURS: Router = {
  name: "**rookpath**",
  draw: (given) => routeDiagram(given).map(({ points }) => points),
};

function peer(name: string, crossingPenalty: number): Router {
  return { name, draw: (given) => libavoid(AvoidLib.getInstance(), given, crossingPenalty) };
}

const ROUTERS = [OURS, peer("libavoid, ignoring crossings", 0), peer("libavoid, avoiding them", 10)];

function measure(router: Router, given: Scene) {
  const [first, drawing] = timed(() => router.draw(given));
  const times = [first];
  while (times.length < PASSES && sum(times) < SECONDS) times.push(timed(() => router.draw(given))[0]);
  const figures = inspect(drawing);
  if (router === OURS) {
    assert(figures.overlaps === 0, `rookpath's wires overlap in ${JSON.stringify(given)}`);
    assert(figures.slanted === 0, `rookpath's wires are not axis-aligned in ${JSON.stringify(given)}`);
  }
  return { time: median(times), ...figures };
}

export async function diagrams(examplePath: string): Promise<void> {
  const example: Scene = JSON.parse(readFileSync(examplePath, "utf8"));
  await AvoidLib.load();
  for (const router of ROUTERS)
    for (let spent = 0; spent < SECONDS; ) spent += timed(() => router.draw(scene(12, 30, 0)))[0];

  const groups = new Map([["the example", [example]]]);
  for (const [boxes, wires] of SIZES)
    groups.set(
      `${boxes} boxes, ${wires} wires`,
      repeat(SEEDS, (index) => scene(boxes, wires, index + 1)),
    );

  table("Diagrams", ["scene", "router", "time", ...FIGURES]);
  for (const [name, scenes] of groups) {
    for (const router of ROUTERS) {
      const results = scenes.map((given) => measure(router, given));
      const meanOf = (key: keyof (typeof results)[0]) => mean(results.map((result) => result[key]));
      row(
        router === OURS ? name : "",
        router.name,
        duration(meanOf("time")),
        ...FIGURES.map(meanOf).map((figure) => rounded(figure).replace(/\.0$/, "")),
      );
    }
  }
}
