/** The diagram as SVG. Its colours are attributes, so that it looks the same in a file of its own. */

import type { Point as Pixel, Side } from "rookpath";
import type { Point, Size } from "../camera";
import { palette } from "../palette";
import { type Box, SIDES, STEPS, type Wire } from "../scene";
import { boxOf, diagram, layout, selection } from "./edits";

const BEND_RADIUS = 4;
const ARROW = { length: 9, halfWidth: 4 };
/** The room around the boxes, for the wires that go round them. */
const BORDER = 50;
const FONT = { size: 15, averageLetter: 8.5, padding: 12 };
/** In the screen's pixels, whatever the zoom. */
const HANDLE = { radius: 5, reach: 13 };

export function bounds(): Point & Size {
  const { boxes } = diagram.peek();
  const [xs, ys] = [
    boxes.flatMap(({ x, width }) => [x, x + width]),
    boxes.flatMap(({ y, height }) => [y, y + height]),
  ];
  const span = (all: number[]) =>
    all.length > 0
      ? ([Math.min(...all) - BORDER, Math.max(...all) + BORDER] as const)
      : ([-BORDER, BORDER] as const);
  const [[left, right], [top, bottom]] = [span(xs), span(ys)];
  return { x: left, y: top, width: right - left, height: bottom - top };
}

/** The middle of a side, or of the box. */
export function middleOf({ x, y, width, height }: Box, side: Side | null): Point {
  return {
    x: x + width * (side === "W" ? 0 : side === "E" ? 1 : 0.5),
    y: y + height * (side === "N" ? 0 : side === "S" ? 1 : 0.5),
  };
}

/** The point so far from `from` on the way to `to`, and so far to the right of that way. */
function toward([x, y]: Pixel, to: Pixel, far: number, aside = 0): string {
  const [dx, dy] = [Math.sign(to[0] - x), Math.sign(to[1] - y)];
  return `${x + dx * far - dy * aside} ${y + dy * far + dx * aside}`;
}

function roundedPath(points: Pixel[]): string {
  const bends = points
    .slice(1, -1)
    .map(
      (bend, i) =>
        `L${toward(bend, points[i]!, BEND_RADIUS)}Q${bend} ${toward(bend, points[i + 2]!, BEND_RADIUS)}`,
    );
  return `M${points[0]}${bends.join("")}L${toward(points.at(-1)!, points.at(-2)!, ARROW.length / 2)}`;
}

function WireShape({ wire, points }: { wire: Wire; points: Pixel[] | null | undefined }) {
  const { wires, paper, goal } = palette.value;
  const [from, to] = [boxOf(wire.from.box)!, boxOf(wire.to.box)!];
  const [a, b] = [middleOf(from, wire.from.side), middleOf(to, wire.to.side)];
  const d = points ? roundedPath(points) : `M${a.x} ${a.y}L${b.x} ${b.y}`;
  const [colour, isSelected] = [
    points === null ? goal : wires[from.id % wires.length],
    selection.value.wire === wire.id,
  ];
  const corner = (aside: number) => points && toward(points.at(-1)!, points.at(-2)!, ARROW.length, aside);
  return (
    // biome-ignore lint/a11y/useSemanticElements: SVG has no buttons.
    <g
      class="wire"
      data-wire={wire.id}
      role="button"
      tabindex={0}
      aria-pressed={isSelected}
      aria-label={`Wire from ${from.label} to ${to.label}`}
      fill="none"
      onFocus={() => {
        selection.value = { wire: wire.id };
      }}
    >
      {/* It leaves a gap in the wires that this one crosses, and is easier to hit. */}
      <path d={d} stroke={points ? paper : "transparent"} stroke-width={9} />
      {isSelected && <path d={d} stroke={colour} stroke-opacity={0.3} stroke-width={9} />}
      <path d={d} stroke={colour} stroke-width={2} stroke-dasharray={points ? undefined : "3 5"} />
      {points && (
        <path d={`M${points.at(-1)}L${corner(ARROW.halfWidth)}L${corner(-ARROW.halfWidth)}Z`} fill={colour} />
      )}
    </g>
  );
}

function BoxShape({ box, scale }: { box: Box; scale: number }) {
  const [{ id, label, x, y, width, height }, { floor, border, ink, route }] = [box, palette.value];
  const isSelected = selection.value.box === id;
  // XML has no control characters.
  const letters = [...label.replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, " ")];
  const room = Math.max(1, Math.floor((width - FONT.padding) / FONT.averageLetter));
  return (
    // biome-ignore lint/a11y/useSemanticElements: SVG has no buttons.
    <g
      class="box"
      data-box={id}
      role="button"
      tabindex={0}
      aria-pressed={isSelected}
      aria-label={label}
      onFocus={() => {
        selection.value = { box: id };
      }}
    >
      <rect
        {...{ x, y, width, height }}
        rx={6}
        fill={floor}
        fill-opacity={0.85}
        stroke={isSelected ? route : border}
        stroke-width={isSelected ? 3 : 1.5}
      />
      <text
        x={x + width / 2}
        y={y + height / 2}
        fill={ink}
        font-size={FONT.size}
        font-family="system-ui, sans-serif"
        text-anchor="middle"
        dominant-baseline="central"
      >
        {letters.length > room ? `${letters.slice(0, room - 1).join("")}…` : letters.join("")}
      </text>
      {SIDES.map((side) => {
        const { x: cx, y: cy } = middleOf(box, side);
        const outward = (HANDLE.reach - HANDLE.radius) / scale;
        return (
          <g key={side} class="handle" data-side={side}>
            {/* It is easier to hit from outside, and leaves the box itself to drag. */}
            <circle
              cx={cx + STEPS[side].x * outward}
              cy={cy + STEPS[side].y * outward}
              r={HANDLE.reach / scale}
              fill="transparent"
            />
            <circle
              {...{ cx, cy }}
              r={HANDLE.radius / scale}
              fill={route}
              stroke={floor}
              stroke-width={2 / scale}
            />
          </g>
        );
      })}
    </g>
  );
}

export function Drawing({ scale }: { scale: number }) {
  const [{ boxes, wires }, answer] = [diagram.value, layout.answer.value];
  const routes = new Map(
    answer?.request.wires.map(({ id }, i) => [id, answer.result?.wires[i]?.points ?? null]),
  );
  return (
    <g data-drawing>
      {wires.map((wire) => (
        <WireShape key={`wire ${wire.id}`} wire={wire} points={routes.get(wire.id)} />
      ))}
      {boxes.map((box) => (
        <BoxShape key={`box ${box.id}`} box={box} scale={scale} />
      ))}
    </g>
  );
}

/** The drawing on the page, without what only serves to edit it. */
export function svgFile(): Blob {
  const drawing = document.querySelector<SVGGElement>("[data-drawing]")!;
  const [box, copy] = [drawing.getBBox(), drawing.cloneNode(true) as SVGGElement];
  for (const handle of copy.querySelectorAll(".handle")) handle.remove();
  for (const shape of copy.children)
    for (const name of ["role", "tabindex", "aria-pressed", "aria-label"]) shape.removeAttribute(name);
  const [x, y, width, height] = [
    box.x - BORDER / 2,
    box.y - BORDER / 2,
    box.width + BORDER,
    box.height + BORDER,
  ];
  const size = `width="${width}" height="${height}"`;
  const paper = `<rect x="${x}" y="${y}" ${size} fill="${palette.value.paper}"/>`;
  const content = new XMLSerializer().serializeToString(copy);
  return new Blob(
    [
      `<svg xmlns="http://www.w3.org/2000/svg" ${size} viewBox="${x} ${y} ${width} ${height}">${paper}${content}</svg>\n`,
    ],
    { type: "image/svg+xml" },
  );
}
