import type { Position } from "./types.js";

/**
 * What is at fault: a `position` that is fractional, outside the grid, blocked or inside the clearance margin; an
 * `option` or another argument that is unknown, out of range or in conflict; a `map` that is malformed or ambiguous;
 * a size over its `limit`; or too little `memory`.
 */
export type ErrorKind = "position" | "option" | "map" | "limit" | "memory";

/** Bad input. "No route" is an answer and never an error. */
export class RookpathError extends Error {
  override readonly name = "RookpathError";
  readonly kind: ErrorKind;
  /** The position at fault, if it is outside the grid, blocked or inside the margin. */
  declare readonly position?: Position;
  /** The free cell nearest to `position`, if that is on the grid. */
  declare readonly nearest?: Position;

  constructor(message: string, kind: ErrorKind = "option") {
    super(message);
    this.kind = kind;
  }
}

/** The compiled modules make their errors with this. @internal */
export function libraryError(
  kind: ErrorKind,
  message: string,
  position: Float64Array,
  nearest: Float64Array,
): RookpathError {
  const error = new RookpathError(message, kind);
  if (position.length > 0) Object.assign(error, { position: [...position] });
  if (nearest.length > 0) Object.assign(error, { nearest: [...nearest] });
  return error;
}

function describe(value: unknown): string {
  if (value === null || value === undefined) return String(value);
  if (Array.isArray(value)) return `an array of length ${value.length}`;
  if (typeof value !== "object") return `a ${typeof value}`;
  const tag = Object.prototype.toString.call(value).slice("[object ".length, -1);
  return tag === "Object" ? "an object" : `this ${tag}`;
}

/** @internal */
export function wrongType(name: string, wanted: string, value: unknown): TypeError {
  return new TypeError(`\`${name}\` must be ${wanted}, not ${describe(value)}`);
}

/** @internal */
export function outOfRange(name: string, wanted: string, value: number | string): RookpathError {
  return new RookpathError(`\`${name}\` must be ${wanted}, not ${value}`);
}

/** @internal */
export function unknownOption(name: string, known: readonly string[], where = ""): RookpathError {
  const plain = (word: string) => word.replace(/[-_]/g, "").toLowerCase();
  const meant = known.find((option) => plain(option) === plain(name));
  const advice = meant ? `write \`${meant}\`` : `the options are ${known.join(", ")}`;
  return new RookpathError(`\`${name}\` is no option${where}; ${advice}`);
}
