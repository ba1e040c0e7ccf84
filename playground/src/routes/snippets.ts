/** The question as a command line, as Python and as JavaScript. No name of the user's goes into any of them. */

import type { Position } from "rookpath";
import { SIDES } from "../scene";
import { exitMark, type Floor, markedCells, PLAIN, WALL } from "./floor";
import { mapText } from "./map-text";
import { type Question, queryOf } from "./query";

export const MAP_FILE = "map.txt";
/** A larger map is read from its file, and a smaller one stands in the snippet. */
const MOST_CELLS_INLINE = 4096;

export function needsFile({ weights }: Floor): boolean {
  return weights.length > MOST_CELLS_INLINE;
}

/** For each side, the cells whose exit toward it is closed, and not by a lane. */
export function closedExits(floor: Floor): [side: string, cells: Position[]][] {
  const marked = markedCells(floor);
  const toward = SIDES.map((side): [string, Position[]] => [
    side,
    marked.filter(({ mark }) => mark & exitMark(side)).map(({ x, y }) => [x, y]),
  ]);
  return toward.filter(([, cells]) => cells.length > 0);
}

/** The snippet is written again at every move of a slider or a marker, and a floor may be large. */
const numbered = new WeakMap<Floor, boolean>();

/** The reader would otherwise note that it took the map's numbers as weights. */
function hasNumbers(floor: Floor): boolean {
  const known = numbered.get(floor) ?? floor.weights.some((weight) => weight !== PLAIN && weight !== WALL);
  numbered.set(floor, known);
  return known;
}

const spelled = (name: string, joint: string) =>
  name.replace(/[A-Z]/g, (letter) => joint + letter.toLowerCase());
const literal = (value: unknown) => JSON.stringify(value).replaceAll(",", ", ");

export function commandLine(question: Question): string {
  const [{ floor, places, settings }, { start, goal, options }] = [question, queryOf(question)];
  const { via = [], viaFacing, ...plain } = options;
  const flags = [
    `--from ${start} --to ${goal}`,
    ...via.map((stop, i) => `--via ${stop}${viaFacing?.[i] ? `=${viaFacing[i]}` : ""}`),
    ...Object.entries(plain).map(
      ([name, value]) => `--${spelled(name, "-")}${value === true ? "" : ` ${value}`}`,
    ),
    ...(hasNumbers(floor) ? ["--values weights"] : []),
    ...(settings.radius > 0 ? [`--clearance ${settings.radius}`] : []),
    ...closedExits(floor).flatMap(([side, cells]) => cells.map((cell) => `--no-exit ${cell}=${side}`)),
  ].join(" ");
  return needsFile(floor)
    ? `rookpath route ${MAP_FILE} ${flags}\n`
    : `rookpath route - ${flags} <<'MAP'\n${mapText(floor, places)}MAP\n`;
}

export function python(question: Question): string {
  const [{ floor, places, settings }, { start, goal, options }] = [question, queryOf(question)];
  const reading = hasNumbers(floor) ? ', values="weights"' : "";
  const rowFirst = ([x, y]: Position) => `(${y}, ${x})`;
  const several = (cells: Position[]) => `[${cells.map(rowFirst).join(", ")}]`;
  const keywords = Object.entries(options).map(([name, value]) => {
    const given =
      name === "via" ? several(value) : literal(value).replace("true", "True").replaceAll("null", "None");
    return `${spelled(name, "_")}=${given}`;
  });
  return [
    "import rookpath\n",
    needsFile(floor)
      ? `grid = rookpath.Grid.load("${MAP_FILE}"${reading})`
      : `grid = rookpath.Grid.from_text("""\\\n${mapText(floor, places)}"""${reading})`,
    ...closedExits(floor).map(([side, cells]) => `grid.close_exits(${several(cells)}, "${side}")`),
    ...(settings.radius > 0 ? [`grid = grid.with_clearance(${settings.radius})`] : []),
    "# Positions are (row, column).",
    `route = grid.route(${[rowFirst(start), rowFirst(goal), ...keywords].join(", ")})`,
    "print(route and (route.turns, route.cost, route.commands))\n",
  ].join("\n");
}

export function javascript(question: Question): string {
  const [{ floor, places, settings }, { start, goal, options }] = [question, queryOf(question)];
  const entries = Object.entries(options).map(([name, value]) => `${name}: ${literal(value)}`);
  const args = [literal(start), literal(goal), ...(entries.length > 0 ? [`{ ${entries.join(", ")} }`] : [])];
  return [
    ...(needsFile(floor) ? ['import { readFileSync } from "node:fs";'] : []),
    'import { Grid } from "rookpath";\n',
    `const grid = Grid.fromText(${needsFile(floor) ? `readFileSync("${MAP_FILE}", "utf8")` : `\`\\\n${mapText(floor, places)}\``});`,
    ...closedExits(floor).map(([side, cells]) => `grid.closeExits(${literal(cells)}, "${side}");`),
    `const route = grid${settings.radius > 0 ? `.withClearance(${settings.radius})` : ""}.route(${args.join(", ")});`,
    "console.log(route?.turns, route?.cost, route?.commands);\n",
  ].join("\n");
}
