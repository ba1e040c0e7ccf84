/** `rookpath/files`: every map format, from bytes. Its readers are a module of their own, compiled at first use. */

import { inflateSync } from "fflate";
import * as readers from "../generated/files.js";
import deflated from "../generated/files_bg.wasm";
import * as engine from "./engine.js";
import { RookpathError, wrongType } from "./errors.js";
import { Grid } from "./grid.js";
import { using, withRoom } from "./memory.js";
import { READER } from "./options.js";
import type { Optional, ReadOptions } from "./types.js";
import { isAbsent, type Options, onlyKnown, optionsOf, text } from "./values.js";

/** A file's content. It is never a string, since reading an image as text would change it unseen. */
export type Bytes = ArrayBuffer | ArrayBufferView;

export type FileOptions = Optional<{
  /** What errors call the file. */
  name: string;
  /**
   * The image of a ROS map or a mask, or a function that gives it for the path in the YAML file. If `name` has a
   * folder, a relative path is joined to that.
   */
  image: Bytes | ((path: string) => Bytes | undefined);
}>;

const FILE_OPTIONS = ["name", "image"];

let isCompiled = false;

/** Bytes that the readers have room for. */
function bytes(name: string, value: unknown): Uint8Array {
  if (!isCompiled) readers.initSync({ module: inflateSync(deflated) });
  isCompiled = true;
  let view: Uint8Array;
  if (ArrayBuffer.isView(value)) view = new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  else if (value instanceof ArrayBuffer) view = new Uint8Array(value);
  else throw wrongType(name, "a file's content, as a Uint8Array or an ArrayBuffer", value);
  return withRoom(view, readers);
}

/** Calls `read` with the file's name and the source of its image, and hands the grid to the engine. */
function receive(
  { name, image }: Options,
  read: (name: string, images: { fetch(path: string): Uint8Array | undefined }) => readers.Parcel,
): Grid {
  // The module knows only forward slashes, which Windows takes too.
  const path = text("name", name ?? "the file").replaceAll("\\", "/");
  // No exception may pass through the module, so one from `image` waits here.
  const thrown: unknown[] = [];
  const fetch = (named: string) => {
    try {
      const given = typeof image === "function" ? image(named) : image;
      if (!isAbsent(given)) return bytes("image", given);
      throw new RookpathError(`the YAML file names the image ${named}; \`image\` must give its bytes`, "map");
    } catch (error) {
      thrown.push(error);
      return undefined;
    }
  };
  try {
    return using(read(path, { fetch }), (parcel) =>
      Grid.of(engine.Grid.decode(withRoom(parcel.takeEncoded()), parcel.notes(), parcel.guess())),
    );
  } catch (error) {
    throw thrown.length > 0 ? thrown[0] : error;
  }
}

/** Reads a map of any format, which is told from its content. The reader's guesses are in the grid's `notes`. */
export function readMap(file: Bytes, options?: ReadOptions & FileOptions): Grid {
  const [content, given] = [bytes("file", file), optionsOf(options)];
  return using(new readers.Reader(), (reader) => {
    READER.apply(reader, given, FILE_OPTIONS);
    return receive(given, (name, images) => readers.Parcel.read(content, name, reader, images));
  });
}

function masked(grid: unknown, keepOut: boolean, mask: unknown, options: unknown): Grid {
  if (!(grid instanceof Grid)) throw wrongType("grid", "a Grid", grid);
  const [content, encoded] = [bytes("mask", mask), bytes("grid", grid.native.encode())];
  const given = onlyKnown(optionsOf(options), FILE_OPTIONS);
  return receive(given, (name, images) => readers.Parcel.masked(encoded, keepOut, content, name, images));
}

/** A new grid with the cells on the occupied pixels of a Nav2 mask blocked. `mask` is its YAML file. */
export function withKeepOut(grid: Grid, mask: Bytes, options: FileOptions): Grid {
  return masked(grid, true, mask, options);
}

/** A new grid with each weight divided by the share of full speed that a Nav2 mask allows there. */
export function withSpeedMask(grid: Grid, mask: Bytes, options: FileOptions): Grid {
  return masked(grid, false, mask, options);
}
