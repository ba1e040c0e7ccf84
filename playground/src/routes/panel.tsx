/** The route's measures, the settings, and the ways to take both away. */

import type { Heading } from "rookpath";
import { Card, Code, figure, IconButton, Measures, Segments, Select, Slider, Switch } from "../controls";
import { palette } from "../palette";
import { clamp, HEADINGS, MOST_RADIUS, MOST_TURN_COST, SIDES } from "../scene";
import { look, notice, scene, settled } from "../store";
import { download } from "../take-away";
import { duration } from "../timing";
import { field, route } from "./answers";
import { TradeoffCard } from "./chart";
import { draw, markerOf } from "./draw";
import { changePlace, changeSettings, removeStop } from "./edits";
import { HEAT } from "./heat";
import { MapCard } from "./map-card";
import { mapText } from "./map-text";
import { closedExits, commandLine, javascript, MAP_FILE, needsFile, python } from "./snippets";
import { layers } from "./stage";

const OBJECTIVES = { cost: "Least cost", turns: "Fewest turns", length: "Shortest" };
const HEADING_ARROWS = "↑↗→↘↓↙←↖";
/** The radius slider ends at a mover of about this share of the map's smaller side. */
const LARGEST_MOVER = 1 / 25;
const LEAST_OF_MOST_RADIUS = 3;
/** A saved picture is about so many pixels long, with cells of whole pixels and a border for the markers. */
const PICTURE = { side: 1600, largestCell: 48, border: 24 };

function RouteCard() {
  const [answer, isBusy] = [route.answer.value, route.isBusy.value || settled.value !== scene.value];
  const found = answer?.result?.route;
  const places = answer?.request.places ?? [];
  const hasMoved =
    found &&
    String([found.start, found.end]) !== String([places[0]!, places.at(-1)!].map(({ x, y }) => [x, y]));
  const took =
    answer?.result && `${found ? "optimal, in" : "searched in"} ${duration(answer.result.milliseconds)}`;
  const problem =
    answer?.error ??
    (answer && !found && "There is no route. Open a way through, or loosen the headings or the radius.");
  return (
    <Card
      title="Route"
      aside={
        <span class={isBusy ? "hint stale" : "hint"} data-time>
          {took ?? (answer ? "" : "searching…")}
        </span>
      }
    >
      <Measures
        of={{ turns: found?.turns, steps: found?.steps, length: found?.length, cost: found?.cost }}
        isStale={isBusy}
      />
      {problem ? (
        <p class="problem" role="status">
          {problem}
        </p>
      ) : (
        <textarea class="commands" aria-label="Commands" readOnly rows={2} value={found?.commands ?? ""} />
      )}
      {found && (
        <p class="hint">
          F is forward, and L and R turn by {answer.request.settings.diagonal ? 45 : 90}°.
          {places.length > 2 && " P is a stop."}
        </p>
      )}
      {hasMoved && <p class="hint">An end is blocked, so the route takes the nearest free cell.</p>}
    </Card>
  );
}

function SettingsCard() {
  const { settings, showsField, floor } = scene.value;
  const mostRadius = clamp(
    Math.round(Math.min(floor.width, floor.height) * LARGEST_MOVER),
    Math.max(LEAST_OF_MOST_RADIUS, settings.radius),
    MOST_RADIUS,
  );
  const heat = field.answer.value?.result;
  return (
    <Card title="Mover">
      <Segments
        label="Objective"
        options={OBJECTIVES}
        value={settings.minimize}
        onChange={(minimize) => changeSettings({ minimize })}
      />
      <Slider
        label="Turn cost"
        value={settings.turnCost}
        most={MOST_TURN_COST}
        step={0.5}
        disabled={settings.minimize !== "cost"}
        onChange={(turnCost, gesture) => changeSettings({ turnCost }, gesture)}
      />
      <Slider
        label="Radius"
        value={settings.radius}
        most={mostRadius}
        step={0.5}
        onChange={(radius, gesture) => changeSettings({ radius }, gesture)}
      />
      <div class="row">
        <Switch
          label="Diagonals"
          isOn={settings.diagonal}
          onChange={(diagonal) => changeSettings({ diagonal })}
        />
        <Switch label="Cost field" isOn={showsField} onChange={(showsField) => look({ showsField })} />
      </div>
      {showsField && !heat && <p class="hint">{field.answer.value?.error ?? "Searching…"}</p>}
      {heat && (
        <div class={field.isBusy.value ? "row hint stale" : "row hint"} data-legend>
          <span>To B:</span>0
          <span class="legend" style={{ background: `linear-gradient(to right, ${HEAT})` }} />
          {figure(heat.most)}
        </div>
      )}
    </Card>
  );
}

function PlacesCard() {
  const { places, settings } = scene.value;
  const named = (heading: Heading) => [heading, `${HEADING_ARROWS[HEADINGS.indexOf(heading)]} ${heading}`];
  const headings: Record<string, string> = {
    "": "any heading",
    ...Object.fromEntries((settings.diagonal ? HEADINGS : SIDES).map(named)),
  };
  return (
    <Card title="Places">
      {places.map(({ x, y, facing }, index) => {
        const { label, name, colour } = markerOf(index, places.length, palette.value);
        return (
          <div key={label} class="row place">
            <span class="name">
              <span class="badge" style={{ background: colour, color: palette.value.onMarker }}>
                {label}
              </span>
              {x}, {y}
            </span>
            <Select
              label={`${name} heading`}
              options={headings}
              value={facing ?? ""}
              onChange={(chosen) => changePlace(index, { facing: (chosen as Heading) || null })}
            />
            {index > 0 && index < places.length - 1 && (
              <IconButton
                icon="close"
                label={`Remove ${name.toLowerCase()}`}
                onClick={() => removeStop(index)}
              />
            )}
          </div>
        );
      })}
      {places.length > 3 && (
        <Switch
          label="Visit the stops in the best order"
          isOn={settings.anyOrder}
          onChange={(anyOrder) => changeSettings({ anyOrder })}
        />
      )}
    </Card>
  );
}

function savePicture(): void {
  const { width, height } = scene.value.floor;
  const { side, largestCell, border } = PICTURE;
  const scale = clamp(Math.floor(side / Math.max(width, height)), 1, largestCell);
  const canvas = document.createElement("canvas");
  draw(
    canvas,
    layers(),
    { x: border, y: border, scale },
    { width: width * scale + 2 * border, height: height * scale + 2 * border },
    1,
  );
  canvas.toBlob((picture) => download("route.png", picture));
}

function saveMap(): void {
  download(MAP_FILE, new Blob([mapText(scene.value.floor, scene.value.places)], { type: "text/plain" }));
  if (closedExits(scene.value.floor).length > 0)
    notice.value = {
      text: `${MAP_FILE} has no place for thin walls. The copied code and the link both have them.`,
      kind: "note",
    };
}

function TakeAwayCard() {
  const question = scene.value;
  return (
    <Card title="Take it away">
      <div class="row">
        <button type="button" onClick={savePicture}>
          Save picture
        </button>
        <button type="button" onClick={saveMap}>
          Save map
        </button>
      </div>
      <Code
        snippets={{
          "Command line": () => commandLine(question),
          Python: () => python(question),
          JavaScript: () => javascript(question),
        }}
      />
      {needsFile(question.floor) && <p class="hint">The code reads {MAP_FILE}, so save the map beside it.</p>}
    </Card>
  );
}

export function RoutesPanel() {
  return (
    <>
      <RouteCard />
      <SettingsCard />
      <TradeoffCard />
      <MapCard />
      <PlacesCard />
      <TakeAwayCard />
    </>
  );
}
