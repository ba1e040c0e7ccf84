/** Whole diagrams, from the boxes to the wires' points, beside libavoid-js. */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { AvoidLib } from "libavoid-js";
import { routeDiagram } from "../../js/dist/index.js";
import { type Drawing, inspect } from "./geometry.js";
import { libavoid, type Settings } from "./libavoid.js";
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

/** Warming up takes so many `seconds`, and the `passes` over a scene stop early once they have taken as long. */
const FULL = { mostWires: 150, seeds: 3, passes: 7, seconds: 2 };
const QUICK = { mostWires: 30, seeds: 1, passes: 1, seconds: 0.2 };

interface Router {
  name: string;
  draw(scene: Scene): Drawing;
  /** Larger scenes would take it too long. */
  mostWires?: number;
}

const OURS: Router = { name: "rookpath", draw: (given) => routeDiagram(given).map(({ points }) => points) };

function peer(settings: Settings): Router {
  return {
    name: `libavoid, a pin a ${settings.pins}${settings.crossingPenalty ? ", crossing penalty" : ""}`,
    draw: (given) => libavoid(AvoidLib.getInstance(), given, settings),
  };
}

const ROUTERS: Router[] = [
  OURS,
  peer({ pins: "wire", crossingPenalty: 0 }),
  peer({ pins: "pitch", crossingPenalty: 0 }),
  peer({ pins: "wire", crossingPenalty: 10 }),
  { ...peer({ pins: "pitch", crossingPenalty: 10 }), mostWires: 80 },
];

function measure(router: Router, given: Scene, { passes, seconds }: typeof FULL) {
  const [first, drawing] = timed(() => router.draw(given));
  const times = [first];
  while (times.length < passes && sum(times) < seconds) times.push(timed(() => router.draw(given))[0]);
  const figures = inspect(drawing);
  if (router === OURS) {
    assert(figures.overlaps === 0, `rookpath's wires overlap in ${JSON.stringify(given)}`);
    assert(figures.slanted === 0, `rookpath's wires are not axis-aligned in ${JSON.stringify(given)}`);
  }
  return { time: median(times), ...figures };
}

export async function diagrams(examplePath: string, isQuick: boolean): Promise<void> {
  const effort = isQuick ? QUICK : FULL;
  const example: Scene = JSON.parse(readFileSync(examplePath, "utf8"));
  await AvoidLib.load();
  for (const router of ROUTERS)
    for (let spent = 0; spent < effort.seconds; ) spent += timed(() => router.draw(scene(12, 30, 0)))[0];

  const groups = new Map([["the example", [example]]]);
  for (const [boxes, wires] of SIZES.filter(([, wires]) => wires <= effort.mostWires))
    groups.set(
      `${boxes} boxes, ${wires} wires`,
      repeat(effort.seeds, (index) => scene(boxes, wires, index + 1)),
    );

  table("Diagrams", ["scene", "router", "time", ...FIGURES]);
  for (const [name, scenes] of groups) {
    for (const router of ROUTERS) {
      if (scenes[0]!.wires.length > (router.mostWires ?? Number.POSITIVE_INFINITY)) continue;
      const results = scenes.map((given) => measure(router, given, effort));
      const meanOf = (key: keyof (typeof results)[0]) => mean(results.map((result) => result[key]));
      row(name, router.name, duration(meanOf("time")), ...FIGURES.map(meanOf).map(rounded));
    }
  }
  console.log(
    `\nSeeds for each generated size: ${effort.seeds}. The figures are their means, with lengths in pixels.`,
  );
}
