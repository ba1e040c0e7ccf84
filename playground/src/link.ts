/**
 * A scene as text, for links and for the browser's storage: `v1.OUTLINE.CELLS`.
 *
 * Stored links must open for good, so this form never changes: a new one is a new version. Both parts are gzip, whose
 * checksum tells a damaged link, in URL-safe Base64. OUTLINE is the scene as JSON, with the floor's `width` and
 * `height` in place of the floor. CELLS is the floor's weights as little-endian `u32`, and then its marks.
 */

import * as v from "valibot";
import { emptyFloor, type Floor, fits, isSound } from "./routes/floor";
import { Outline, type Scene } from "./scene";

const VERSION = 1;
const BYTES_IN_A_WEIGHT = 4;
const LONGEST_OUTLINE = 1 << 20;

const Stored = v.object({ ...Outline.entries, width: v.number(), height: v.number() });

async function pack(parts: BlobPart[]): Promise<string> {
  const zipped = await new Response(
    new Blob(parts).stream().pipeThrough(new CompressionStream("gzip")),
  ).arrayBuffer();
  const binary = Array.from(new Uint8Array(zipped), (byte) => String.fromCharCode(byte)).join("");
  return btoa(binary).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** Fails as soon as there are more than `most` bytes. */
function unpack(text: string, most: number): Response {
  const binary = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  const zipped = new Blob([Uint8Array.from(binary, (letter) => letter.charCodeAt(0))]);
  let left = most;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, stream) {
      left -= chunk.length;
      if (left < 0) throw new RangeError("too long");
      stream.enqueue(chunk);
    },
  });
  return new Response(zipped.stream().pipeThrough(new DecompressionStream("gzip")).pipeThrough(limit));
}

/** Most edits leave the floor as it is, and it is by far the larger part. */
const packedFloors = new WeakMap<Floor, Promise<string>>();

export async function encode({ floor, ...outline }: Scene): Promise<string> {
  const cells = packedFloors.get(floor) ?? pack([floor.weights, floor.marks]);
  packedFloors.set(floor, cells);
  const json = JSON.stringify({ ...outline, width: floor.width, height: floor.height });
  return `v${VERSION}.${await pack([json])}.${await cells}`;
}

async function decodeParts(outlinePart: string, cellsPart: string): Promise<Scene | undefined> {
  const { width, height, ...outline } = v.parse(Stored, await unpack(outlinePart, LONGEST_OUTLINE).json());
  if (!fits(width, height) || outline.places.some(({ x, y }) => x >= width || y >= height)) return undefined;
  const floor = emptyFloor(width, height);
  const size = (BYTES_IN_A_WEIGHT + 1) * width * height;
  const cells = await unpack(cellsPart, size).arrayBuffer();
  floor.weights.set(new Uint32Array(cells, 0, width * height));
  floor.marks.set(new Uint8Array(cells, floor.weights.byteLength, width * height));
  return isSound(floor) ? { ...outline, floor } : undefined;
}

/** An error's message goes after the name of what held the text, such as "This link". */
export async function decode(text: string): Promise<Scene> {
  const [version = "", outline = "", cells = ""] = text.split(".");
  if (/^v\d+$/.test(version) && Number(version.slice(1)) > VERSION) {
    throw new Error("comes from a later version of the playground");
  }
  const scene = version === `v${VERSION}` && (await decodeParts(outline, cells).catch(() => undefined));
  if (!scene) throw new Error("is damaged or cut short");
  return scene;
}
