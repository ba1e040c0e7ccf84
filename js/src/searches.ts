/** The searches of a grid, with their arguments as the user gave them. */

import * as engine from "./engine.js";
import { RookpathError } from "./errors.js";
import { withRoom } from "./memory.js";
import { withQuery } from "./options.js";
import { ofEach, oneForEach, positions } from "./places.js";
import { parts } from "./results.js";
import type { Layout, Reachable, Route } from "./types.js";
import { flag, id, isAbsent, isRecord, type Options, optionsOf } from "./values.js";

/** Splits off the options, which may follow fewer than `count` arguments. */
function split(args: unknown[], count: number): [ends: unknown[], options: Options] {
  const last = args.at(-1);
  // An object with an `x` is meant as a position, and is refused as one.
  if (args.length <= count && isRecord(last) && !("x" in last)) return [args.slice(0, -1), last];
  return [args.slice(0, count), optionsOf(args[count])];
}

/** An end that is left out is taken from the map's markers. */
function between(query: engine.Query, grid: engine.Grid, [start, goal]: unknown[]): engine.Query {
  if (!isAbsent(start)) query.starts(grid, positions("start", start));
  if (!isAbsent(goal)) query.goals(grid, positions("goal", goal));
  return query;
}

function stations(
  name: string,
  given: unknown,
  facingName: string,
  facing: unknown,
): [Float64Array, Int16Array] {
  const cells = positions(name, given);
  return [cells, ofEach(facingName, facing, cells.length / 2)];
}

function addStops(query: engine.Query, grid: engine.Grid, { via, viaFacing }: Options): void {
  if (!isAbsent(via)) query.via(grid, ...stations("via", via, "viaFacing", viaFacing));
  else if (!isAbsent(viaFacing)) throw new RookpathError("`viaFacing` needs `via`");
}

export function route(grid: engine.Grid, args: unknown[]): Route | null {
  const [ends, options] = split(args, 2);
  return withQuery("route", options, ["via", "viaFacing", "poses"], (query) => {
    addStops(between(query, grid, ends), grid, options);
    return grid.route(query, flag("poses", options.poses ?? false));
  });
}

export function tradeoffs(grid: engine.Grid, args: unknown[]): Route[] {
  const [ends, options] = split(args, 2);
  return withQuery("tradeoffs", options, [], (query) => grid.tradeoffs(between(query, grid, ends)));
}

export function reachable(grid: engine.Grid, args: unknown[]): Reachable {
  const [ends, options] = split(args, 1);
  return withQuery("reachable", options, [], (query) => grid.reachable(between(query, grid, ends)));
}

export function flow(grid: engine.Grid, args: unknown[]): engine.Flow {
  const [[goal], options] = split(args, 1);
  return withQuery("flow", options, [], (query) => new engine.Flow(grid, between(query, grid, [null, goal])));
}

export function field(grid: engine.Grid, options: Options): Float64Array | Float64Array[] {
  return withQuery("field", options, ["start", "goal", "perHeading"], (query) => {
    between(query, grid, [options.start, options.goal]);
    if (!flag("perHeading", options.perHeading ?? false)) return grid.field(query);
    const values = grid.fieldsByHeading(query);
    return parts(values, values.length / (grid.width() * grid.height()));
  });
}

export function prepare(grid: engine.Grid, options: Options): boolean {
  return withQuery(undefined, options, ["via", "viaFacing", "full"], (query) => {
    addStops(query, grid, options);
    return grid.prepare(query, flag("full", options.full ?? false));
  });
}

export function batch(
  grid: engine.Grid,
  starts: unknown,
  goals: unknown,
  options: Options,
): (Route | null)[] {
  const [from, to] = [positions("starts", starts), positions("goals", goals)];
  const [startCount, goalCount] = [from.length / 2, to.length / 2];
  if (startCount !== goalCount && startCount !== 1 && goalCount !== 1) {
    const advice = "give as many of each, or one of either";
    throw new RookpathError(
      `\`starts\` has ${startCount} positions and \`goals\` has ${goalCount}; ${advice}`,
    );
  }
  return withQuery("batch", options, [], (query) =>
    grid.batch(query, from, to, startCount === 1 ? goalCount : startCount),
  );
}

export function matrix(grid: engine.Grid, points: unknown, options: Options): Float64Array[] {
  const { targets, headings, targetHeadings } = options;
  if (isAbsent(targets) && !isAbsent(targetHeadings))
    throw new RookpathError("`targetHeadings` needs `targets`");
  const rows = stations("points", points, "headings", headings);
  const columns = isAbsent(targets) ? rows : stations("targets", targets, "targetHeadings", targetHeadings);
  const own = ["targets", "headings", "targetHeadings"];
  return withQuery("matrix", options, own, (query) =>
    parts(grid.matrix(query, ...rows, ...columns), rows[1].length),
  );
}

export function wires(grid: engine.Grid, starts: unknown, goals: unknown, options: Options): Layout {
  const from = stations("starts", starts, "facing", options.facing);
  const to = stations("goals", goals, "endFacing", options.endFacing);
  const count = from[1].length;
  oneForEach("goals", to[1], count);
  const names = isAbsent(options.ids) ? Array(count).keys() : oneForEach("ids", options.ids, count);
  const ids = Array.from(names, (name, i) => id(`ids[${i}]`, name));
  withRoom(ids.join());
  const layout = withQuery("wires", options, ["facing", "endFacing", "ids"], (query) =>
    grid.wires(query, ...from, ...to, ids),
  );
  return Object.assign(layout, { ids });
}
