/** Checks of an argument's type. Each takes the argument's name, for its error. */

import { outOfRange, unknownOption, wrongType } from "./errors.js";

export type Options = Readonly<Record<string, unknown>>;

export function isAbsent(value: unknown): value is null | undefined {
  return value === null || value === undefined;
}

export function isRecord(value: unknown): value is Options {
  return Object.prototype.toString.call(value) === "[object Object]";
}

/** An array or a typed array. */
export function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
}

export function record(name: string, value: unknown): Options {
  if (isRecord(value)) return value;
  throw wrongType(name, "an object", value);
}

/** The options of a call, which may be left out. */
export function optionsOf(value: unknown): Options {
  return isAbsent(value) ? {} : record("options", value);
}

/** `where` follows "is no option" in the error for a key that is not `known`. */
export function onlyKnown(options: Options, known: readonly string[], where = ""): Options {
  const unknown = Object.keys(options).find((key) => !known.includes(key));
  if (unknown === undefined) return options;
  throw unknownOption(unknown, known, where);
}

/** Holes become `undefined`. */
export function list(name: string, value: unknown): unknown[] {
  if (isList(value)) return Array.from(value);
  throw wrongType(name, "an array", value);
}

export function flag(name: string, value: unknown): boolean {
  if (typeof value === "boolean") return value;
  throw wrongType(name, "true or false", value);
}

export function number(name: string, value: unknown): number {
  if (typeof value === "number") return value;
  throw wrongType(name, "a number", value);
}

export function finite(name: string, value: unknown): number {
  const given = number(name, value);
  if (Number.isFinite(given)) return given;
  throw outOfRange(name, "a finite number", given);
}

/** A count too large to hold, `Infinity` too, is as good as the largest. */
export function count(name: string, value: unknown, most = Infinity): number {
  const given = number(name, value);
  if (given >= 0 && given <= most && Math.floor(given) === given) return given;
  throw outOfRange(
    name,
    most === Infinity ? "a whole number, 0 or more" : `a whole number from 0 to ${most}`,
    given,
  );
}

export function text(name: string, value: unknown): string {
  if (typeof value === "string") return value;
  throw wrongType(name, "a string", value);
}

/** The id of a box or a wire. */
export function id(name: string, value: unknown): string {
  if (typeof value === "string" || typeof value === "number") return String(value);
  throw wrongType(name, "a string or a number", value);
}
