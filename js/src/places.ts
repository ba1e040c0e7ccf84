/** Positions and headings, in the form that the engine takes. */

import * as engine from "./engine.js";
import { RookpathError, wrongType } from "./errors.js";
import { withRoom } from "./memory.js";
import { HEADINGS } from "./results.js";
import type { Heading, Position } from "./types.js";
import { isAbsent, isList, list, text } from "./values.js";

/** In place of a heading, or of a set of them. */
export const NONE = -1;

/** Whether `value` is meant as one position, and not as a list of them. */
export function isOne(value: unknown): boolean {
  return !isList(value) || (value.length > 0 && !isList(value[0]));
}

/** `index` is the position's in the list `name`. */
export function position(name: string, value: unknown, index?: number): Position {
  const pair = isList(value) && value.length === 2 ? value : undefined;
  const x = pair?.[0];
  const y = pair?.[1];
  if (Number.isInteger(x) && Number.isInteger(y)) return [x as number, y as number];
  const place = index === undefined ? name : `${name}[${index}]`;
  if (!isList(value)) throw wrongType(place, "a position, [x, y]", value);
  for (const part of [value[0], value[1]].slice(0, value.length)) {
    if (typeof part !== "number") throw wrongType(place, "a position of two numbers", part);
  }
  const fault = pair ? `whole numbers, not [${x}, ${y}]` : `two numbers, [x, y], not ${value.length}`;
  throw new RookpathError(`\`${place}\` must be ${fault}`, "position");
}

/** One position or several, as x and y in turn. */
export function positions(name: string, value: unknown): Float64Array {
  if (isOne(value)) return new Float64Array(position(name, value));
  const several = value as ArrayLike<unknown>;
  const numbers = new Float64Array(2 * several.length);
  for (let i = 0; i < several.length; i++)
    [numbers[2 * i], numbers[2 * i + 1]] = position(name, several[i], i);
  return withRoom(numbers);
}

/** A heading's index. */
export function heading(name: string, value: unknown): number {
  const index = HEADINGS.indexOf(value as Heading);
  return index === NONE ? engine.parseHeading(name, withRoom(text(name, value))) : index;
}

/** A set of headings, with a bit for each. */
export function headings(name: string, value: unknown): number {
  if (typeof value === "string") return engine.parseHeadings(name, withRoom(value));
  if (!isList(value)) throw wrongType(name, "a heading or an array of them", value);
  return Array.from(value).reduce((bits: number, item) => bits | (1 << heading(name, item)), 0);
}

/** What each of `count` positions faces, as `convert` gives it. A string serves them all. */
export function ofEach(name: string, value: unknown, count: number, convert = headings): Int16Array {
  const each = withRoom(new Int16Array(count));
  if (isAbsent(value)) return each.fill(NONE);
  if (typeof value === "string") return each.fill(convert(name, value));
  for (const [i, entry] of oneForEach(name, value, count).entries()) {
    each[i] = isAbsent(entry) ? NONE : convert(`${name}[${i}]`, entry);
  }
  return each;
}

export function oneForEach(name: string, value: unknown, count: number): unknown[] {
  const entries = list(name, value);
  if (entries.length === count) return entries;
  throw new RookpathError(
    `\`${name}\` must have an entry for each position, which makes ${count}, not ${entries.length}`,
  );
}
