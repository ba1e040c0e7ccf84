/** What the user does to the map, the places and the settings. */

import type { Side } from "rookpath";
import type { Point } from "../camera";
import { clamp, MOST_STOPS, type Place, type Settings, SIDES } from "../scene";
import { edit, report, scene } from "../store";
import { indexOf, type Paint, painted, WALL } from "./floor";

/** Any other change of the question drops the point that was picked in the trade-off. */
export function changeSettings(change: Partial<Settings>, gesture?: unknown): void {
  const settings = { ...scene.value.settings, maxTurns: null, ...change };
  const isAllowed = ({ facing }: Place) => settings.diagonal || !facing || SIDES.includes(facing as Side);
  const { places } = scene.value;
  edit(
    {
      settings,
      places: places.every(isAllowed)
        ? places
        : places.map((place) => (isAllowed(place) ? place : { ...place, facing: null })),
    },
    gesture,
  );
}

function unpicked(): Settings {
  const { settings } = scene.value;
  return settings.maxTurns === null ? settings : { ...settings, maxTurns: null };
}

function setPlaces(places: Place[], gesture?: unknown): void {
  edit({ places, settings: unpicked() }, gesture);
}

export function changePlace(index: number, change: Partial<Place>, gesture?: unknown): void {
  const { places } = scene.value;
  setPlaces(places.with(index, { ...places[index]!, ...change }), gesture);
}

export function nearestCell({ x, y }: Point): Point {
  const { width, height } = scene.value.floor;
  return { x: clamp(Math.floor(x), 0, width - 1), y: clamp(Math.floor(y), 0, height - 1) };
}

export function movePlace(index: number, point: Point, gesture?: unknown): void {
  const [cell, place] = [nearestCell(point), scene.value.places[index]!];
  if (cell.x !== place.x || cell.y !== place.y) changePlace(index, cell, gesture);
}

/** The new stop's index among the places, if there is room for it. */
export function addStop(cell: Point, gesture?: unknown): number | undefined {
  const { places, floor } = scene.value;
  if (indexOf(floor, cell) === undefined) return undefined;
  if (places.length - 2 >= MOST_STOPS) {
    report(`The playground takes up to ${MOST_STOPS} stops.`);
    return undefined;
  }
  setPlaces(places.toSpliced(-1, 0, { ...cell, facing: null }), gesture);
  return places.length - 1;
}

export function removeStop(index: number): void {
  const { places } = scene.value;
  if (index > 0 && index < places.length - 1) setPlaces(places.toSpliced(index, 1));
}

/** The cells from one to another, each beside the last, so that a stroke leaves no gap. */
function cellsAlong(from: Point, to: Point): Point[] {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const count = Math.abs(dx) + Math.abs(dy);
  return Array.from({ length: count + 1 }, (_, i) => {
    const across = count && Math.round((i * Math.abs(dx)) / count);
    return { x: from.x + Math.sign(dx) * across, y: from.y + Math.sign(dy) * (i - across) };
  });
}

/** Paints with a square brush so many cells wide. No wall goes on a place. */
export function paintStroke(from: Point, to: Point, brush: number, paint: Paint, gesture?: unknown): void {
  const { floor, places } = scene.value;
  const offsets = Array.from({ length: brush }, (_, i) => i - (brush >> 1));
  const cells = cellsAlong(from, to).flatMap(({ x, y }) =>
    offsets.flatMap((dy) => offsets.map((dx) => ({ x: x + dx, y: y + dy }))),
  );
  const isSpared = ({ x, y }: Point) =>
    paint.weight === WALL && places.some((place) => place.x === x && place.y === y);
  const after = painted(
    floor,
    cells.filter((cell) => !isSpared(cell)),
    paint,
  );
  if (after !== floor) edit({ floor: after, settings: unpicked() }, gesture);
}
