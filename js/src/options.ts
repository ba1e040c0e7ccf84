/** Options, by the library's tables of their names and types. */

import * as engine from "./engine.js";
import { outOfRange, unknownOption } from "./errors.js";
import { using, withRoom } from "./memory.js";
import { headings } from "./places.js";
import { count, flag, isAbsent, isList, number, type Options, record, text } from "./values.js";

const LARGEST_BYTE = 255;

/** A query or a reader. An option's type says which of the three values it looks at. */
interface Target {
  set(row: number, number: number, text: string, weight: number): void;
}

type Setting = [number: number, text?: string, weight?: number];
type Conversion = (name: string, value: unknown) => Setting[];

const oneOrSeveral = (value: unknown): unknown[] => (isList(value) ? Array.from(value) : [value]);

/** For an object of weights, whose keys `setting` converts. */
function weights(wanted: string, setting: (key: string) => [number, string] | undefined): Conversion {
  return (name, value) =>
    Object.entries(record(name, value)).map(([key, weight]) => {
      const converted = setting(key);
      if (!converted) throw outOfRange(name, `keyed by ${wanted}`, JSON.stringify(key));
      return [...converted, number(`${name}[${JSON.stringify(key)}]`, weight)];
    });
}

/** By the tables' names of types. */
const CONVERSIONS: Record<string, Conversion> = {
  flag: (name, value) => [[Number(flag(name, value))]],
  byte: (name, value) => [[count(name, value, LARGEST_BYTE)]],
  count: (name, value) => [[count(name, value)]],
  number: (name, value) => [[number(name, value)]],
  numbers: (name, value) => oneOrSeveral(value).map((item) => [number(name, item)]),
  text: (name, value) => [[0, withRoom(text(name, value))]],
  texts: (name, value) => oneOrSeveral(value).map((item) => [0, withRoom(text(name, item))]),
  headings: (name, value) => [[headings(name, value)]],
  stops: () => [[0]],
  symbolWeights: weights("single characters", (key) => ([...key].length === 1 ? [0, key] : undefined)),
  valueWeights: weights("numbers", (key) =>
    key.trim() === "" || Number.isNaN(+key) ? undefined : [+key, ""],
  ),
};

class Table {
  private readonly rows = new Map<string, [row: number, convert: Conversion, calls: string[]]>();

  constructor(lines: string[]) {
    for (const line of lines) {
      const [row, type, name, ...calls] = line.split(" ") as [string, string, string, ...string[]];
      this.rows.set(name, [Number(row), CONVERSIONS[type]!, calls]);
    }
  }

  /** Gives `target` the `options`, but for those that the caller has as its `own`. */
  apply(target: Target, options: Options, own: readonly string[], call?: string): void {
    for (const name of Object.keys(options)) {
      if (own.includes(name)) continue;
      const entry = this.rows.get(name);
      if (!entry) {
        const taken = [...this.rows].flatMap(([known, [, , calls]]) =>
          !call || calls.includes(call) ? known : [],
        );
        throw unknownOption(name, [...new Set([...own, ...taken])]);
      }
      const [row, convert] = entry;
      const value = options[name];
      if (isAbsent(value)) continue;
      for (const [number, text = "", weight = 0] of convert(name, value))
        target.set(row, number, text, weight);
    }
  }
}

const QUERY = new Table(engine.Query.table());
export const READER = new Table(engine.Reader.table());

/** Calls `use` with a query of the `options`, but for the caller's `own`. `call` is the library's name for it. */
export function withQuery<T>(
  call: string | undefined,
  options: Options,
  own: readonly string[],
  use: (query: engine.Query) => T,
): T {
  return using(new engine.Query(), (query) => {
    QUERY.apply(query, options, own, call);
    return use(query);
  });
}
