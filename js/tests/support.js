/** What several test files need. */

import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";
import { Grid, RookpathError } from "rookpath";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** The folder of real maps, and the `skip` option for the tests that read it. */
export const DATA = process.env.ROOKPATH_DATA;
export const needsData = { skip: DATA ? false : "ROOKPATH_DATA names no folder of real maps" };

/** A typed map whose rows are separated by slashes. */
export const typed = (rows, options) => Grid.fromText(rows.replaceAll("/", "\n"), options);

/** `call` must throw a `RookpathError` of this kind, or else an error of this class, and leave the module usable. */
export function refuses(call, kind, message) {
  assert.throws(
    call,
    (error) => {
      if (typeof kind === "string")
        assert.deepEqual([error instanceof RookpathError, error.kind], [true, kind], error.stack);
      else assert.ok(error instanceof kind, error.stack);
      assert.match(error.message, message);
      assert.doesNotMatch(error.message, /--[a-z]/, "it names a flag of the command line");
      return true;
    },
    `${call} throws nothing`,
  );
  assert.equal(typed("A#/.B").route().commands, "F1 L F1");
}
