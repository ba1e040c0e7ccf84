/** The layout's measures, what is selected, and the ways to take the diagram away. */

import type { Side } from "rookpath";
import { Card, Code, Measures, Select, Slider } from "../controls";
import { BOX_SIZES, type Box, clamp, LONGEST_NAME, MOST_MARGIN, type Wire } from "../scene";
import { download } from "../take-away";
import { duration } from "../timing";
import { svgFile } from "./drawing";
import {
  boxOf,
  changeBox,
  changeDiagram,
  changeWire,
  diagram,
  layout,
  PITCH,
  selectedBox,
  selectedWire,
  selection,
} from "./edits";
import { EXAMPLE_DIAGRAM } from "./example";
import { javascript } from "./snippet";
import { camera } from "./stage";

const SIDE_NAMES = { "": "best side", N: "top", E: "right", S: "bottom", W: "left" };

function LayoutCard() {
  const answer = layout.answer.value;
  const all = answer?.result?.wires;
  const routed = all?.flatMap(({ points }) => (points ? [points] : []));
  const sum = (numbers: number[] | undefined) => numbers?.reduce((a, b) => a + b, 0);
  const unrouted = (all?.length ?? 0) - (routed?.length ?? 0);
  const measures = {
    wires: routed?.length,
    bends: sum(routed?.map((points) => points.length - 2)),
    crossings: sum(all?.map(({ crossings }) => crossings / 2)),
  };
  return (
    <Card
      title="Layout"
      aside={<span class="hint">{answer?.result && `laid in ${duration(answer.result.milliseconds)}`}</span>}
    >
      <Measures of={measures} isStale={layout.isBusy.value} />
      {answer?.error && (
        <p class="problem" role="status">
          {answer.error}
        </p>
      )}
      {unrouted > 0 && (
        <p class="problem" role="status">
          No room for {unrouted} of the wires. Move boxes apart, or lower the margin.
        </p>
      )}
      <Slider
        label="Margin"
        value={diagram.value.margin}
        most={MOST_MARGIN}
        step={PITCH}
        onChange={(margin, gesture) => changeDiagram({ margin }, gesture)}
      />
    </Card>
  );
}

function BoxCard({ box }: { box: Box }) {
  const size = (name: "width" | "height") => (
    <input
      id={`box-${name}`}
      type="number"
      aria-label={name}
      {...{ min: BOX_SIZES[0], max: BOX_SIZES[1], step: PITCH, value: box[name] }}
      onChange={({ currentTarget }) =>
        changeBox(box.id, { [name]: clamp(currentTarget.valueAsNumber || box[name], ...BOX_SIZES) })
      }
    />
  );
  return (
    <Card title="Box">
      <div class="row">
        <label for="box-name">Name</label>
        <input
          id="box-name"
          type="text"
          maxLength={LONGEST_NAME}
          value={box.label}
          onInput={({ currentTarget }) =>
            changeBox(box.id, { label: currentTarget.value }, `name of box ${box.id}`)
          }
        />
      </div>
      <div class="row">
        <label for="box-width">Size</label>
        {size("width")} × {size("height")}
      </div>
    </Card>
  );
}

function WireCard({ wire }: { wire: Wire }) {
  return (
    <Card title="Wire">
      {(["from", "to"] as const).map((end) => (
        <div key={end} class="row place">
          <span class="name">
            {end} {boxOf(wire[end].box)!.label}
          </span>
          <Select
            label={`Side it goes ${end}`}
            options={SIDE_NAMES}
            value={wire[end].side ?? ""}
            onChange={(side) =>
              changeWire(wire.id, { [end]: { ...wire[end], side: (side as Side) || null } })
            }
          />
        </div>
      ))}
    </Card>
  );
}

function savePicture(): void {
  selection.value = {};
  // The page first has to lose its highlight.
  requestAnimationFrame(() => download("diagram.svg", svgFile()));
}

export function WiresPanel() {
  const [box, wire] = [selectedBox.value, selectedWire.value];
  const replace = (change: Parameters<typeof changeDiagram>[0]) => () => {
    changeDiagram(change);
    camera.fit();
  };
  return (
    <>
      <LayoutCard />
      {box && <BoxCard box={box} />}
      {wire && <WireCard wire={wire} />}
      <Card title="Diagram">
        <p class="hint">
          Wires keep off the boxes, and meet only to cross at right angles. Select a box to name or size it,
          or a wire to fix its sides.
        </p>
        <div class="row">
          <button type="button" onClick={replace(EXAMPLE_DIAGRAM)}>
            Load the example
          </button>
          <button type="button" onClick={replace({ boxes: [], wires: [] })}>
            Start empty
          </button>
        </div>
      </Card>
      <Card title="Take it away">
        <button type="button" onClick={savePicture}>
          Save picture
        </button>
        <Code snippets={{ JavaScript: () => javascript(diagram.value) }} />
      </Card>
    </>
  );
}
