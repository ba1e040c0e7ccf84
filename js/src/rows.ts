/** A grid's cells, from rows or from one flat array. */

import * as engine from "./engine.js";
import { RookpathError, wrongType } from "./errors.js";
import { withRoom } from "./memory.js";
import { count, isAbsent, isList } from "./values.js";

interface Cells {
  width: number;
  height: number;
  /** Rows, or one array with all cells. */
  pieces: ArrayLike<unknown>[];
}

function ofRows(rows: ArrayLike<unknown>): Cells {
  const pieces = Array.from(rows, (row, y) => {
    if (isList(row)) return row;
    const advice = typeof row === "string" ? "text goes to `fromText`" : "a flat array needs a `width`";
    throw wrongType(`rows[${y}]`, `an array (${advice})`, row);
  });
  const width = pieces[0]?.length ?? 0;
  const odd = pieces.findIndex((row) => row.length !== width);
  if (odd < 0) return { width, height: pieces.length, pieces };
  throw new RookpathError(
    `row ${odd} has length ${pieces[odd]!.length}, but row 0 has length ${width}`,
    "map",
  );
}

function ofFlat(cells: ArrayLike<unknown>, width: number): Cells {
  if (cells.length % width === 0) return { width, height: cells.length / width, pieces: [cells] };
  throw new RookpathError(`${cells.length} cells make no whole rows of \`width\` ${width}`, "map");
}

/** `store` is given each cell's value as a number. The array is made only for a size within the limits. */
function convert<T extends Uint8Array | Float64Array>(
  given: unknown,
  givenWidth: unknown,
  Store: new (length: number) => T,
  store: (value: number) => number,
): [width: number, height: number, cells: T] {
  if (!isList(given)) throw wrongType("rows", "an array", given);
  const { width, height, pieces } = isAbsent(givenWidth)
    ? ofRows(given)
    : ofFlat(given, count("width", givenWidth));
  engine.Grid.checkSize(width, height);
  const cells = withRoom(new Store(width * height));
  let index = 0;
  for (const piece of pieces) {
    for (let i = 0; i < piece.length; i++, index++) {
      const value = piece[i];
      if (typeof value === "number") cells[index] = store(value);
      else if (typeof value === "boolean" || typeof value === "bigint") cells[index] = store(Number(value));
      else
        throw wrongType(`[${index % width}, ${Math.floor(index / width)}]`, "a number or a boolean", value);
    }
  }
  return [width, height, cells];
}

export function fromWalls(rows: unknown, width: unknown): engine.Grid {
  return engine.Grid.fromWalls(...convert(rows, width, Uint8Array, (value) => (value === 0 ? 0 : 1)));
}

export function fromWeights(rows: unknown, width: unknown): engine.Grid {
  return engine.Grid.fromWeights(...convert(rows, width, Float64Array, (value) => value));
}
