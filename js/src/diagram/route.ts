import { using } from "../memory.js";
import { Lattice, type Lead } from "./lattice.js";
import { planPorts } from "./ports.js";
import { OPPOSITE, readScene } from "./scene.js";
import { chooseSides } from "./sides.js";
import type { Diagram, Point, RoutedWire } from "./types.js";

/** A path without its repeated points, and without those where it goes straight on. */
function corners(path: Point[]): Point[] {
  const distinct = path.filter(([x, y], i) => x !== path[i - 1]?.[0] || y !== path[i - 1]?.[1]);
  return distinct.filter((_, i) => {
    const [before, after] = [distinct[i - 1], distinct[i + 1]];
    return !before || !after || (before[0] !== after[0] && before[1] !== after[1]);
  });
}

/**
 * Routes the wires of a diagram, and gives an entry for each. Wires leave and enter boxes at right angles, keep the
 * margin from other boxes, and meet each other only to cross at right angles. Their jogs are centred.
 */
export function routeDiagram(diagram: Diagram): RoutedWire[] {
  const scene = readScene(diagram);
  if (scene.links.length === 0) return [];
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
