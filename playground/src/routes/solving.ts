/** The searches, in the worker. */

import { Grid, type Route } from "rookpath";
import { timed } from "../timing";
import { closedExitsOf, type Floor, laneOf, markedCells, PLAIN, WALL } from "./floor";
import { HEAT } from "./heat";
import { type Question, queryOf } from "./query";

const LONGEST_COMMANDS = 5000;
const TONES = 256;
/** Red, green, blue and opacity. */
const MARGIN = [128, 138, 160, 90];
const HEAT_OPACITY = 0.62;

function gridOf(floor: Floor): Grid {
  const grid = Grid.fromWeights(
    new Float64Array(floor.weights).map((weight) => weight / PLAIN),
    floor.width,
  );
  for (const { x, y, mark } of markedCells(floor)) {
    const [lane, closed] = [laneOf(mark), closedExitsOf(mark)];
    if (lane) grid.oneWay([x, y], lane);
    if (closed.length > 0) grid.closeExits([x, y], closed);
  }
  return grid;
}

/** The grid of the last question, and the cells that only the mover's radius blocks. */
let fitted: { floor: Floor; radius: number; grid: Grid; margin?: Promise<ImageBitmap> } | undefined;

function fit({ floor, settings: { radius } }: Question): NonNullable<typeof fitted> {
  if (fitted?.floor === floor && fitted.radius === radius) return fitted;
  fitted?.grid.free();
  fitted = undefined;
  const bare = gridOf(floor);
  fitted = { floor, radius, grid: radius > 0 ? bare.withClearance(radius) : bare.copy() };
  bare.free();
  return fitted;
}

/** A pixel for each cell. `colour` gives its four bytes as one number. */
function bitmap({ width, height }: Floor, colour: (index: number) => number): Promise<ImageBitmap> {
  const image = new ImageData(width, height);
  const pixels = new Uint32Array(image.data.buffer);
  for (let i = 0; i < pixels.length; i++) pixels[i] = colour(i);
  return createImageBitmap(image);
}

/** A route may have millions of cells, which must cost the page nothing to receive. */
function summary({ turns, steps, length, cost, start, end, commands, waypoints }: Route) {
  const shown = commands.length > LONGEST_COMMANDS ? `${commands.slice(0, LONGEST_COMMANDS)}…` : commands;
  return {
    turns,
    steps,
    length,
    cost,
    start,
    end,
    commands: shown,
    waypoints: new Uint16Array(waypoints.flat()),
  };
}

export async function findRoute(question: Question) {
  const [mover, { start, goal, options }] = [fit(question), queryOf(question)];
  const { grid, floor, radius } = mover;
  const [route, milliseconds] = timed(() => grid.route(start, goal, options));
  if (radius > 0 && !mover.margin) {
    const [blocked, [shade]] = [grid.toWalls(), new Uint32Array(new Uint8Array(MARGIN).buffer)];
    mover.margin = bitmap(floor, (i) => (blocked[i] && floor.weights[i] !== WALL ? shade! : 0));
  }
  return { route: route && summary(route), milliseconds, margin: await mover.margin };
}

/** The question has no stops. */
export function findTradeoffs(question: Question) {
  const { start, goal, options } = queryOf(question);
  const { facing, endFacing, diagonal, snap } = options;
  return fit(question)
    .grid.tradeoffs(start, goal, { facing, endFacing, diagonal, snap })
    .map(({ turns, cost }) => ({ turns, cost }));
}

function heatTones(): Uint32Array {
  const context = new OffscreenCanvas(TONES, 1).getContext("2d")!;
  const ramp = context.createLinearGradient(0, 0, TONES, 0);
  for (const [i, colour] of HEAT.entries()) ramp.addColorStop(i / (HEAT.length - 1), colour);
  Object.assign(context, { fillStyle: ramp, globalAlpha: HEAT_OPACITY }).fillRect(0, 0, TONES, 1);
  return new Uint32Array(context.getImageData(0, 0, TONES, 1).data.buffer);
}

/** From each cell straight to the goal, with no stops. */
export async function findField(question: Question) {
  const { goal, options } = queryOf(question);
  const { minimize, turnCost, endFacing, diagonal, snap } = options;
  const values = fit(question).grid.field({ goal, minimize, turnCost, endFacing, diagonal, snap });
  const most = values.reduce((most, value) => (value < Infinity && value > most ? value : most), 0);
  const [tones, scale] = [heatTones(), (TONES - 1) / (most || 1)];
  return {
    most,
    heat: await bitmap(question.floor, (i) =>
      values[i]! < Infinity ? tones[Math.round(values[i]! * scale)]! : 0,
    ),
  };
}
