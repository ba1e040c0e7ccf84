/** A floor as a typed map, which rookpath reads back with no options. Thin walls have no place in it. */

import type { Place } from "../scene";
import { type Floor, indexOf, laneOf, PLAIN, WALL } from "./floor";

const ARROWS = { N: "↑", E: "→", S: "↓", W: "←" };
const HEAVIEST_DIGIT = 9 * PLAIN;

export function mapText(floor: Floor, places: Place[]): string {
  const { width, height, weights, marks } = floor;
  const [start, goal] = [places[0]!, places.at(-1)!].map((place) => indexOf(floor, place));
  // One or two whole numbers in the first row could be taken for the size of the rest.
  const isNarrow = width <= 2;
  const symbol = (index: number) => {
    const [weight, lane] = [weights[index]!, marks[index] && laneOf(marks[index]!)];
    if (lane) return ARROWS[lane];
    if (weight === WALL) return "#";
    if (weight !== PLAIN) return isNarrow ? (weight / PLAIN).toFixed(3) : String(weight / PLAIN);
    return index === start ? "A" : index === goal ? "B" : ".";
  };
  const isOneSymbol = (weight: number) =>
    weight <= (isNarrow ? PLAIN : HEAVIEST_DIGIT) && weight % PLAIN === 0;
  const separator = weights.every(isOneSymbol) ? "" : ",";
  // A single column needs its separator too, or each digit would be a cell.
  const end = width === 1 ? `${separator}\n` : "\n";
  const row = (y: number) =>
    Array.from({ length: width }, (_, x) => symbol(y * width + x)).join(separator) + end;
  return Array.from({ length: height }, (_, y) => row(y)).join("");
}
