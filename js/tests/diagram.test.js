/** `routeDiagram`. The referee sees every answer. */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { routeDiagram } from "rookpath";
import { random } from "./random.js";
import { referee } from "./referee.js";
import { ROOMY, TIGHT } from "./scenes.js";
import { DATA, needsData, refuses } from "./support.js";

const box = (id, x, y, width = 120, height = 60) => ({ id, x, y, width, height });
const wire = (from, to, fromSide, toSide) => ({
  from: { box: from, side: fromSide },
  to: { box: to, side: toSide },
});

function route(diagram) {
  const wires = routeDiagram(diagram);
  referee(diagram, wires);
  return wires;
}

function routeAll(diagram) {
  const wires = route(diagram);
  assert.ok(
    wires.every((wire) => wire.points),
    `a wire is missing in ${JSON.stringify(diagram)}`,
  );
  return wires;
}

const paths = (boxes, wires, options) =>
  route({ boxes, wires, ...options }).map(({ points }) => points?.join(" "));

for (const [name, scene] of Object.entries(ROOMY)) {
  test(`every wire is laid: ${name}`, () => {
    for (let seed = 0; seed < 60; seed++) routeAll(scene(random(seed)));
  });
}

for (const [name, scene] of Object.entries(TIGHT)) {
  test(`the wires that are laid are legal: ${name}`, () => {
    const wires = Array.from({ length: 60 }, (_, seed) => route(scene(random(seed)))).flat();
    assert.ok(wires.filter((wire) => wire.points).length > wires.length / 2);
  });
}

test("the referee refuses bad wires", () => {
  const diagram = {
    boxes: [box(0, 0, 0), box(1, 300, 0), box(2, 200, 45, 20, 20)],
    wires: [wire(0, 1), wire(0, 1)],
  };
  const judge =
    (points, crossings = 0) =>
    () =>
      referee(diagram, [
        {
          points: [
            [120, 10],
            [300, 10],
          ],
          crossings: 0,
        },
        { points, crossings },
      ]);
  judge([
    [120, 20],
    [300, 20],
  ])();
  assert.throws(
    judge(
      [
        [120, 20],
        [300, 20],
      ],
      1,
    ),
    /^Error: the crossings/,
  );
  assert.throws(
    judge([
      [120, 20],
      [300, 20.001],
    ]),
    /neither horizontal/,
  );
  assert.throws(
    judge([
      [121, 20],
      [300, 20],
    ]),
    /off the border/,
  );
  assert.throws(
    judge([
      [120, 40],
      [300, 40],
    ]),
    /5 from box 2/,
  );
  assert.throws(
    judge([
      [120, 10],
      [300, 10],
    ]),
    /touches/,
  );
});

test("a jog is centred", () => {
  assert.deepEqual(paths([box(0, 20, 20), box(1, 300, 140)], [wire(0, 1, "E", "W")]), [
    "140,50 220,50 220,170 300,170",
  ]);
  assert.deepEqual(paths([box(0, -20, -200), box(1, 200, 0)], [wire(0, 1, "S", "N")]), [
    "40,-140 40,-70 260,-70 260,0",
  ]);
});

test("boxes that face each other get straight wires, however near", () => {
  for (const gap of [0.5, 10, 20, 25, 300]) {
    const boxes = [box(0, -0.25, 0), box(1, 119.75 + gap, 13.5)];
    const wires = routeAll({ boxes, wires: [wire(0, 1), wire(1, 0), wire(0, 1, "E", "W")] });
    assert.deepEqual(
      wires.map(({ points }) => points.length),
      [2, 2, 2],
    );
  }
});

test("wires that find no straight line to spare take other sides", () => {
  const wires = routeAll({
    boxes: [box(0, 0, 0), box(1, 135, 40)],
    wires: [wire(0, 1), wire(1, 0), wire(0, 1)],
  });
  assert.deepEqual(
    wires.map(({ points }) => points.length),
    [2, 3, 3],
  );
});

test("wires between the same two sides do not cross", () => {
  for (const [x, y] of [
    [400, 300],
    [-400, 300],
    [400, 0],
    [0, -300],
  ]) {
    for (const from of "NESW") {
      for (const to of "NESW") {
        // With the second box right in their way, wires may pass it on both hands, and then they have to cross.
        if (from === to && ((from === "E" && y === 0) || (from === "N" && x === 0))) continue;
        const wires = [wire(0, 1, from, to), wire(1, 0, to, from), wire(0, 1, from, to)];
        const crossings = routeAll({ boxes: [box(0, 0, 0), box(1, x, y)], wires }).map(
          (wire) => wire.crossings,
        );
        assert.deepEqual(crossings, [0, 0, 0], `${from} to ${to} of a box at ${x}, ${y}`);
      }
    }
  }
});

test("a side takes more wires than fit at the pitch, and a box takes loops", () => {
  routeAll({
    boxes: [box(0, 0, 0, 20, 20), box(1, 400, 200, 20, 20)],
    wires: Array(12).fill(wire(0, 1, "E", "W")),
  });
  routeAll({ boxes: [box(0, 0, 0)], wires: [wire(0, 0), wire(0, 0, "E", "E"), wire(0, 0, "N", "S")] });
});

test("a corridor between two multiples of the pitch is used", () => {
  assert.deepEqual(paths([box(0, 3, 0), box(1, 148, 60)], [wire(0, 1, "E", "W")]), [
    "123,30 135.5,30 135.5,90 148,90",
  ]);
});

test("narrow corridors take all their wires", () => {
  for (let seed = 0; seed < 20; seed++) {
    const draw = random(seed);
    const boxes = Array.from({ length: 9 }, (_, id) =>
      box(id, (id % 3) * 150 + draw.whole(0, 9), Math.floor(id / 3) * 90 + draw.whole(0, 9)),
    );
    routeAll({ boxes, wires: Array.from({ length: 14 }, () => wire(draw.whole(0, 8), draw.whole(0, 8))) });
  }
});

test("a wire with no room is null, and the others are laid", () => {
  const boxes = [box(0, 0, 0), box(1, 120, 0)];
  assert.deepEqual(paths(boxes, [wire(0, 1, "E", "N"), wire(0, 1, "S", "S")]), [
    undefined,
    "60,60 60,70 180,70 180,60",
  ]);
  assert.deepEqual(routeDiagram({ boxes: [], wires: [] }), []);
});

test("a crossing has a price", () => {
  const boxes = [box(0, -200, 0), box(1, 200, 0), box(2, 0, -200), box(3, 0, 200)];
  const crossings = (options) =>
    routeAll({ boxes, wires: [wire(0, 1), wire(2, 3)], ...options }).map((wire) => wire.crossings);
  assert.deepEqual([{}, { crossingCost: 5000 }, { noCrossings: true }].map(crossings), [
    [1, 1],
    [0, 0],
    [0, 0],
  ]);
});

test("the same diagram gives the same wires, and is left as it was", () => {
  const diagram = TIGHT["no crossings"](random(1));
  const before = structuredClone(diagram);
  assert.deepEqual(routeDiagram(diagram), routeDiagram(diagram));
  assert.deepEqual(diagram, before);
});

test("a bad diagram is refused by the name of its fault", () => {
  const boxes = [box("a", 0, 0), box("b", 300, 0)];
  const given = (changes) => () => routeDiagram({ boxes, wires: [wire("a", "b")], ...changes });
  const from = (...ends) =>
    given({ wires: ends.map((end) => ({ from: { box: "a", ...end }, to: { box: "b" } })) });
  refuses(from({ box: "c" }), "option", /`wires\[0\].from.box`: no box has the id "c"/);
  refuses(from({ side: "NE" }), "option", /`wires\[0\].from.side` must be "N"/);
  refuses(from({ sides: "N" }), "option", /`sides` is no option of `wires\[0\].from`/);
  refuses(from({ at: 5 }), "option", /needs a `side`/);
  refuses(from({ side: "E", at: 61 }), "option", /length of the side/);
  refuses(from({ side: "E", at: 5 }, { side: "E", at: 5 }), "option", /are one port/);
  refuses(from({ side: "E", at: 0 }, { side: "N", at: 120 }), "option", /are one port/);
  refuses(given({ boxes: [...boxes, box("a", 0, 99)] }), "option", /`boxes\[2\].id`/);
  refuses(given({ boxes: [box("a", NaN, 0)] }), "option", /`boxes\[0\].x` must be a finite/);
  refuses(given({ boxes: [box("a", 0, 0, 0)] }), "option", /`boxes\[0\].width` must be above 0/);
  refuses(given({ boxes: [box("a", 1e300, 0)] }), "limit", /`boxes\[0\]`/);
  refuses(given({ boxes: [box("a", "0", 0)] }), TypeError, /`boxes\[0\].x`/);
  refuses(given({ pitch: 0 }), "option", /`pitch`/);
  refuses(given({ margin: -1 }), "option", /`margin`/);
  refuses(given({ turn_cost: 1 }), "option", /write `turnCost`/);
  refuses(() => routeDiagram(), TypeError, /`diagram`/);
});

test("all wires of the sample scene are laid", needsData, () => {
  routeAll(JSON.parse(readFileSync(join(DATA, "wires/diagram.json"), "utf8")));
});

test("a port that the router picks keeps clear of the corners", () => {
  const [{ points }] = routeAll({
    boxes: [box("a", 0, 1), box("b", 300, 59)],
    wires: [wire("a", "b", "E", "W")],
  });
  assert.deepEqual(
    [points[0], points.at(-1)],
    [
      [120, 30],
      [300, 90],
    ],
  );
});

test("a jog is centred across a long gap", () => {
  const boxes = [box("a", 0, 0), box("b", 15_000, 200), box("c", 1000, 900)];
  assert.equal(routeAll({ boxes, wires: [wire("a", "b", "E", "W")] })[0].points[1][0], 7560);
});

test("options beside the diagram, and costs over the limit, are refused", () => {
  const diagram = { boxes: [], wires: [] };
  refuses(() => routeDiagram(diagram, { pitch: 50 }), TypeError, /one object/);
  refuses(() => routeDiagram({ ...diagram, turnCost: 1e8 }), "option", /pitches, not 100000000$/);
  assert.deepEqual([diagram].map(routeDiagram), [[]]);
});
