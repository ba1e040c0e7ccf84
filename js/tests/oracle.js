/** Plain Dijkstra over cell, heading and stops made. It shares no code with the package. */

import assert from "node:assert/strict";

export const NAMES = ["N", "NE", "E", "SE", "S", "SW", "W", "NW"];
const DX = [0, 1, 1, 1, 0, -1, -1, -1];
const DY = [-1, -1, 0, 1, 1, 1, 0, -1];
const MEASURES = { cost: ["cost", "turns"], turns: ["turns", "cost"], length: ["length", "turns"] };
const NOTHING = { cost: 0, turns: 0, length: 0, steps: 0 };

export const near = (a, b) => a === b || Math.abs(a - b) < 1e-7;

export function assertNear(actual, expected) {
  assert.equal(actual.length, expected.length, "the number of values");
  const odd = expected.findIndex((value, i) => !near(value, actual[i]));
  assert.ok(odd < 0, `value ${odd} is ${actual[odd]}, and not ${expected[odd]}`);
}

export class Oracle {
  /** `rows` has the weights, with 0 for a wall. Each of the `lanes` is a cell and its heading. */
  constructor({ rows, lanes }, options) {
    Object.assign(this, { rows, options, width: rows[0].length, cells: rows.length * rows[0].length });
    this.notch = options.diagonal || options.cutCorners ? 1 : 2;
    this.headings = [...NAMES.keys()].filter((heading) => heading % this.notch === 0);
    this.measures = MEASURES[options.minimize ?? "cost"];
    this.closed = new Set();
    for (const [[x, y], name] of lanes) {
      const heading = NAMES.indexOf(name);
      for (const cell of [
        [x, y],
        [x + DX[heading], y + DY[heading]],
      ])
        this.closed.add(this.state(cell, (heading + 4) % 8));
    }
  }

  state([x, y], heading, stops = 0) {
    return x < 0 || x >= this.width ? -1 : (stops * this.cells + y * this.width + x) * 8 + heading;
  }

  allowed(names) {
    return names ? [names].flat().map((name) => NAMES.indexOf(name)) : this.headings;
  }

  canStep([x, y], heading) {
    if (!this.rows[y]?.[x] || !this.rows[y + DY[heading]]?.[x + DX[heading]]) return false;
    if (heading % 2 === 0) return !this.closed.has(this.state([x, y], heading));
    const [left, right] = [heading - 1, (heading + 1) % 8];
    const detour = (a, b) => this.canStep([x, y], a) && this.canStep([x + DX[a], y + DY[a]], b);
    return detour(left, right) + detour(right, left) >= (this.options.cutCorners ? 1 : 2);
  }

  stepped(sum, [x, y], heading) {
    const length = heading % 2 ? Math.SQRT2 : 1;
    return {
      ...sum,
      steps: sum.steps + 1,
      length: sum.length + length,
      cost: sum.cost + length * this.rows[y][x],
    };
  }

  turned(sum) {
    return { ...sum, turns: sum.turns + 1, cost: sum.cost + (this.options.turnCost ?? 0) };
  }

  /** The objective's two measures. */
  values(sum) {
    return this.measures.map((measure) => sum?.[measure] ?? Infinity);
  }

  compare(a, b) {
    const [first, second] = this.measures;
    if (!near(a[first], b[first])) return a[first] - b[first];
    return near(a[second], b[second]) ? 0 : a[second] - b[second];
  }

  /**
   * For each state, the sums of the best route from the `cells`, or to them if `backward`. With `front`, of every
   * route that no other beats on both measures.
   */
  search(cells, facing, { backward = false, front = false, via = [] } = {}) {
    const [settled, queue, second] = [new Map(), [], this.measures[1]];
    const isBeaten = (state, sum) =>
      settled.get(state)?.some((old) => !front || old[second] < sum[second] + 1e-7);
    const add = (cell, heading, stops, sum) => {
      if (isBeaten(this.state(cell, heading, stops), sum)) return;
      let [low, high] = [0, queue.length];
      while (low < high) {
        const half = (low + high) >> 1;
        if (this.compare(queue[half][3], sum) > 0) low = half + 1;
        else high = half;
      }
      queue.splice(low, 0, [cell, heading, stops, sum]);
    };
    for (const cell of cells) for (const heading of this.allowed(facing)) add(cell, heading, 0, NOTHING);
    while (queue.length > 0) {
      const [cell, heading, stops, sum] = queue.pop();
      const state = this.state(cell, heading, stops);
      if (isBeaten(state, sum)) continue;
      settled.set(state, [...(settled.get(state) ?? []), sum]);
      if (via[stops]?.every((part, axis) => part === cell[axis])) add(cell, heading, stops + 1, sum);
      for (const turn of [this.notch, 8 - this.notch])
        add(cell, (heading + turn) % 8, stops, this.turned(sum));
      const sign = backward ? -1 : 1;
      const next = [cell[0] + sign * DX[heading], cell[1] + sign * DY[heading]];
      const [from, to] = backward ? [next, cell] : [cell, next];
      if (this.canStep(from, heading)) add(next, heading, stops, this.stepped(sum, to, heading));
    }
    // The sums at any of some cells and headings, the best first.
    return (ends, names) =>
      ends
        .flatMap((end) =>
          this.allowed(names).flatMap((heading) => settled.get(this.state(end, heading, via.length)) ?? []),
        )
        .sort((a, b) => this.compare(a, b));
  }

  /** Drives a route's commands, and checks that they are legal and give all else that the route says. */
  replay(route, starts, goals) {
    let [cell, heading, sum] = [route.start, NAMES.indexOf(route.startHeading), NOTHING];
    const [cells, waypoints, stops] = [[cell], [cell], []];
    assert.ok(
      starts.map(String).includes(String(cell)) && this.allowed(this.options.facing).includes(heading),
    );
    for (const word of route.commands.split(" ").filter(Boolean)) {
      assert.match(word, /^([LRP]|F[1-9]\d*)$/);
      if (word === "P") stops.push(cell);
      else if (word === "L" || word === "R") {
        [heading, sum] = [(heading + (word === "R" ? this.notch : 8 - this.notch)) % 8, this.turned(sum)];
      } else {
        for (let steps = Number(word.slice(1)); steps > 0; steps--) {
          assert.ok(this.canStep(cell, heading), `no step leads ${NAMES[heading]} from ${cell}`);
          cell = [cell[0] + DX[heading], cell[1] + DY[heading]];
          sum = this.stepped(sum, cell, heading);
          cells.push(cell);
        }
        waypoints.push(cell);
      }
    }
    assert.ok(
      goals.map(String).includes(String(cell)) && this.allowed(this.options.endFacing).includes(heading),
    );
    assert.deepEqual(
      [route.end, route.endHeading, route.cells, route.waypoints],
      [cell, NAMES[heading], cells, waypoints],
    );
    assert.deepEqual(stops, this.options.via ?? []);
    assertNear(
      Object.keys(sum).map((measure) => route[measure]),
      Object.values(sum),
    );
  }
}
