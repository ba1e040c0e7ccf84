/** The trade-off between turns and cost. A point picks its route. */

import { Card, figure } from "../controls";
import { scene } from "../store";
import { ARROW_KEYS } from "../viewport";
import { route, tradeoffs } from "./answers";
import { changeSettings } from "./edits";
import { queryOf } from "./query";

/** The picture's size, and the edges of the points' area in it. */
const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [328, 122, 58, 312, 12, 86];
const AXIS_GAP = 11;
/** With more points, only the first and the last have their turns written under them. */
const MOST_LABELS = 9;
/** Costs that differ by less than this share are the same. */
const TOLERANCE = 1e-9;

interface Tradeoff {
  turns: number;
  cost: number;
}

/** Where `value` lies between `from` and `to`, as it does between the first value and the last. */
function scaled(value: number, [first, last]: [number, number], from: number, to: number): number {
  return from + (to - from) * (first === last ? 0.5 : (value - first) / (last - first));
}

function isShown({ turns, cost }: Tradeoff): boolean {
  const answer = route.answer.value;
  const shown = answer?.result?.route;
  if (!shown) return false;
  const ofSteps = shown.cost - (queryOf(answer.request).options.turnCost ?? 0) * shown.turns;
  return shown.turns === turns && Math.abs(ofSteps - cost) <= TOLERANCE * shown.cost;
}

const inTurns = (turns: number) => `${turns} ${turns === 1 ? "turn" : "turns"}`;

function pick({ turns }: Tradeoff): void {
  changeSettings({ maxTurns: turns });
}

function Chart({ points }: { points: Tradeoff[] }) {
  const [first, last] = [points[0]!, points.at(-1)!];
  const x = ({ turns }: Tradeoff) => scaled(turns, [first.turns, last.turns], LEFT, RIGHT);
  const y = ({ cost }: Tradeoff) => scaled(cost, [first.cost, last.cost], TOP, BOTTOM);
  const ends = [...new Set([first, last])];
  const isSparse = last.turns - first.turns < 2 * MOST_LABELS && points.length <= MOST_LABELS;
  const focusable = points.find(isShown) ?? first;
  function key(event: KeyboardEvent, index: number) {
    const arrow = ARROW_KEYS[event.key];
    const next = points[index + (arrow ? arrow.x + arrow.y : 0)];
    if (!next || !(arrow || event.key === "Enter" || event.key === " ")) return;
    event.preventDefault();
    pick(next);
    (event.currentTarget as SVGElement).parentElement
      ?.querySelectorAll<SVGElement>(".point")
      [points.indexOf(next)]?.focus();
  }
  return (
    <svg
      class={tradeoffs.isBusy.value ? "chart stale" : "chart"}
      viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
      aria-label="Cost against turns"
    >
      <path d={`M${LEFT - AXIS_GAP} 0V${BOTTOM + AXIS_GAP}H${WIDTH}`} />
      <path class="front" d={`M${points.map((point) => `${x(point)} ${y(point)}`).join("L")}`} />
      {ends.map((point) => (
        <text key={point.turns} x={LEFT - AXIS_GAP - 5} y={y(point) + 4} text-anchor="end">
          {point.cost.toLocaleString("en", {
            notation: point.cost < 1e5 ? "standard" : "compact",
            maximumFractionDigits: point.cost < 1e3 ? 1 : 0,
          })}
        </text>
      ))}
      <text x={LEFT - AXIS_GAP - 5} y={HEIGHT - 10} text-anchor="end">
        turns
      </text>
      {points.length > 1 && (
        <text x={LEFT - AXIS_GAP - 5} y={(TOP + BOTTOM) / 2 + 4} text-anchor="end">
          cost
        </text>
      )}
      {(isSparse ? points : ends).map((point) => (
        <text key={point.turns} x={x(point)} y={HEIGHT - 10} text-anchor="middle">
          {point.turns}
        </text>
      ))}
      {points.map((point, index) => (
        // biome-ignore lint/a11y/useSemanticElements: SVG has no buttons.
        <g
          key={point.turns}
          class="point"
          role="button"
          tabindex={point === focusable ? 0 : -1}
          aria-pressed={isShown(point)}
          transform={`translate(${x(point)} ${y(point)})`}
          onClick={() => pick(point)}
          onKeyDown={(event) => key(event, index)}
        >
          <title>{`${inTurns(point.turns)}, cost ${figure(point.cost)}`}</title>
          <circle class="reach" r={Math.min(14, Math.max(4, (RIGHT - LEFT) / points.length / 2))} />
          <circle class="dot" r={isSparse || isShown(point) ? 5 : 2.5} />
        </g>
      ))}
    </svg>
  );
}

export function TradeoffCard() {
  const [answer, { places, settings }] = [tradeoffs.answer.value, scene.value];
  const points = answer?.result ?? [];
  let hint = "Pick a point to see its route.";
  if (places.length > 2) hint = "Remove the stops to see what each saved turn costs.";
  else if (!answer) hint = "Searching…";
  else if (points.length === 0) hint = "There is no route to compare.";
  else if (settings.maxTurns !== null)
    hint = `Picked: the cheapest route with at most ${inTurns(settings.maxTurns)}, whatever the objective.`;
  else if (points.length === 1) hint = "One route has both the fewest turns and the least cost.";
  return (
    <Card title="Trade-off" aside={<span class="hint">cost of the steps alone</span>}>
      {points.length > 0 && <Chart points={points} />}
      <p class="hint">{hint}</p>
    </Card>
  );
}
