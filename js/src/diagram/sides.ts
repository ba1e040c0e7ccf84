/** Picks the sides that the user left open. */

import type { Grid } from "../grid.js";
import { using } from "../memory.js";
import type { Side } from "../types.js";
import { Lattice, type Lead } from "./lattice.js";
import { straightLines } from "./ports.js";
import { type End, type Link, OPPOSITE, type Rectangle, type Scene, SIDES } from "./scene.js";

/** What a side is charged, in steps, for each wire that it has already. It only breaks near ties. */
const COST_OF_SHARING = 1;
/** And for each beyond those that fit on it at the pitch. */
const COST_OF_CROWDING = 1000;
/** And for each earlier attempt in which the wire found no way from it. */
const COST_OF_FAILING = 100;

class Chooser {
  private readonly loads = new Map<Rectangle, Record<Side, number>>();

  constructor(
    private readonly scene: Scene,
    private readonly lattice: Lattice,
    private readonly grid: Grid,
  ) {
    for (const box of scene.boxes) this.loads.set(box, { N: 0, E: 0, S: 0, W: 0 });
    for (const end of scene.links.flat()) if (end.side) this.put(end, end.side);
  }

  private put(end: End, side: Side): void {
    end.side = side;
    this.loads.get(end.box)![side]++;
  }

  /** For each side that the end may take, its middle lead and what it is charged. */
  private candidates(end: End): (Lead & { charge: number })[] {
    const { box, side: given, failures } = end;
    return (given ? [given] : SIDES).flatMap((side) => {
      const lines = this.lattice.linesFor(end, side);
      const leads = lines.flatMap((line) => this.lattice.lead(box, side, line) ?? []);
      const load = this.loads.get(box)![side];
      const charge =
        COST_OF_SHARING * load +
        COST_OF_CROWDING * Math.max(0, load + 1 - leads.length) +
        COST_OF_FAILING * failures.filter((failed) => failed === side).length;
      return leads.length > 0 ? { ...leads[leads.length >> 1]!, charge } : [];
    });
  }

  /** Two sides that face each other and have a straight line to spare. */
  private straight([from, to]: Link): [Side, Side] | undefined {
    const isTwin = ([a, b]: Link) =>
      (a.box === from.box && b.box === to.box) || (a.box === to.box && b.box === from.box);
    const side = SIDES.find((side) => {
      if (from.failures.includes(side)) return false;
      if ((from.side ?? side) !== side || (to.side ?? OPPOSITE[side]) !== OPPOSITE[side]) return false;
      const others = (end: End, side: Side) => this.loads.get(end.box)![side] - (end.side ? 1 : 0);
      const fits = (end: End, side: Side) =>
        others(end, side) < this.lattice.linesAcross(end.box, side).length;
      if (!fits(from, side) || !fits(to, OPPOSITE[side])) return false;
      const faces = (end: End) => end.side === (end.box === from.box ? side : OPPOSITE[side]);
      let rivals = this.scene.links.filter((link) => isTwin(link) && link.every(faces)).length;
      for (const _ of straightLines(this.lattice, [from, to], side)) if (rivals-- === 0) return true;
      return false;
    });
    return side && [side, OPPOSITE[side]];
  }

  /** The sides between whose middles the wire would be cheapest, if it were alone. */
  private cheapest([from, to]: Link): [Side, Side] | undefined {
    const [starts, goals] = [this.candidates(from), this.candidates(to)];
    const costs = this.grid.matrix(
      starts.map((lead) => lead.cell),
      {
        headings: starts.map((lead) => lead.side),
        targets: goals.map((lead) => lead.cell),
        targetHeadings: goals.map((lead) => OPPOSITE[lead.side]),
        turnCost: this.scene.costs.turnCost,
      },
    );
    let best: { cost: number; sides?: [Side, Side] } = { cost: Infinity };
    for (const [i, start] of starts.entries()) {
      for (const [j, goal] of goals.entries()) {
        const cost = costs[i]![j]! + start.charge + goal.charge;
        if (cost < best.cost) best = { cost, sides: [start.side, goal.side] };
      }
    }
    return best.sides;
  }

  choose(link: Link): void {
    const sides = this.straight(link) ?? this.cheapest(link);
    for (const [which, end] of link.entries()) if (sides && !end.side) this.put(end, sides[which]!);
  }
}

/** Fills in `side` for both ends of each wire that has a route between some two sides. */
export function chooseSides(scene: Scene): void {
  const open = scene.links.filter((link) => link.some((end) => !end.side));
  if (open.length === 0) return;
  const lattice = new Lattice(scene);
  using(lattice.toGrid(), (grid) => {
    const chooser = new Chooser(scene, lattice, grid);
    for (const link of open) chooser.choose(link);
  });
}
