/** The lives of the objects in a compiled module, and room for what is copied into one. */

import * as engine from "./engine.js";
import { RookpathError } from "./errors.js";

/** A string takes up to three bytes for each of its units, and one more while it is being copied. */
const BYTES_IN_A_UNIT = 4;

interface Freeable {
  free(): void;
}

/** Gives back `argument`, once the `module` is known to have room for a copy. */
export function withRoom<T extends string | ArrayBufferView>(
  argument: T,
  module: Pick<typeof engine, "ensureRoom"> = engine,
): T {
  module.ensureRoom(typeof argument === "string" ? BYTES_IN_A_UNIT * argument.length : argument.byteLength);
  return argument;
}

/** Frees `object` after its `use`, and does not leave that to the garbage collector. */
export function using<T extends Freeable, Result>(object: T, use: (object: T) => Result): Result {
  try {
    return use(object);
  } finally {
    object.free();
  }
}

/** An object in the engine that the user may free. */
export class Handle<T extends Freeable> {
  constructor(
    private readonly what: string,
    private object: T | null,
  ) {}

  get(): T {
    if (this.object === null) throw new RookpathError(`this ${this.what} has been freed`);
    engine.ensureRoom(0);
    return this.object;
  }

  free(): void {
    this.object?.free();
    this.object = null;
  }
}
