import { using } from "../memory.js";
import type { Point } from "../types.js";
import { isRecord } from "../values.js";
import { Lattice, type Lead } from "./lattice.js";
import { planPorts } from "./ports.js";
import { type Link, OPPOSITE, readScene, type Scene } from "./scene.js";
import { chooseSides } from "./sides.js";
import type { Box, Diagram, DiagramWire, RoutedWire } from "./types.js";

/** While wires are left out, the diagram is laid again with more lines in its corridors, and other sides for them. */
const DENSITIES = [1, 2, 4, 4];

/** A path without its repeated points, and without those where it goes straight on. */
function corners(path: Point[]): Point[] {
  const distinct = path.filter(([x, y], i) => x !== path[i - 1]?.[0] || y !== path[i - 1]?.[1]);
  return distinct.filter((_, i) => {
    const [before, after] = [distinct[i - 1], distinct[i + 1]];
    return !before || !after || (before[0] !== after[0] && before[1] !== after[1]);
  });
}

/** Lays the wires once, and fills in the scene's open sides. */
function attempt(scene: Scene): RoutedWire[] {
  chooseSides(scene);
  const lattice = new Lattice(scene);
  const plans = planPorts(lattice, scene.boxes, scene.links);
  const searched = plans.filter((plan): plan is [Lead, Lead] => Array.isArray(plan));
  const layout = using(lattice.toGrid(), (grid) => {
    grid.block(plans.flatMap((plan) => (plan && "cells" in plan ? plan.cells : [])));
    const [starts, goals] = [searched.map(([from]) => from), searched.map(([, to]) => to)];
    return grid.wires(
      starts.map((lead) => lead.cell),
      goals.map((lead) => lead.cell),
      {
        facing: starts.map((lead) => lead.side),
        endFacing: goals.map((lead) => OPPOSITE[lead.side]),
        centre: true,
        ...scene.costs,
      },
    );
  });
  let next = 0;
  return plans.map((plan) => {
    if (!Array.isArray(plan)) return { points: plan?.points ?? null, crossings: 0 };
    const [route, crossings] = [layout[next], layout.crossings[next++]!];
    const bends = route?.waypoints.map((cell) => lattice.point(cell));
    return { points: bends ? corners([plan[0].port, ...bends, plan[1].port]) : null, crossings };
  });
}

const countMissing = (wires: RoutedWire[]) => wires.filter((wire) => !wire.points).length;

/**
 * Routes the wires of a diagram, and gives an entry for each. Wires leave and enter boxes at right angles, keep the
 * margin from other boxes, and meet each other only to cross at right angles. Their jogs are centred.
 */
export function routeDiagram<OwnBox extends Box, OwnWire extends DiagramWire>(
  diagram: Diagram<OwnBox, OwnWire>,
): RoutedWire[];
export function routeDiagram(diagram: Diagram, stray?: unknown): RoutedWire[] {
  if (isRecord(stray))
    throw new TypeError("`routeDiagram` takes one object, with its options beside `boxes`");
  const scene = readScene(diagram);
  if (scene.links.length === 0) return [];
  let best: RoutedWire[] | undefined;
  for (const density of DENSITIES) {
    const links = scene.links.map(([from, to]): Link => [{ ...from }, { ...to }]);
    const wires = attempt({ ...scene, links, density });
    if (!best || countMissing(wires) < countMissing(best)) best = wires;
    // A wire that was given no sides has no route even alone, so another attempt would not help it.
    const failed = links.filter((link, i) => !wires[i]!.points && link.every((end) => end.side));
    if (failed.length === 0) break;
    // The copies of an end share its list of failures.
    for (const end of failed.flat()) end.failures.push(end.side!);
  }
  return best!;
}
