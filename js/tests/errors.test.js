/** Bad input. `refuses` also checks that the module routes after each error. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { Flow, Grid } from "rookpath";
import { refuses, typed } from "./support.js";

const grid = typed("A#../..../.#.B");
const HERE = [0, 0];

test("a bad position is named as [x, y]", () => {
  assert.throws(() => grid.route([1, 0], HERE), { name: "RookpathError", position: [1, 0], nearest: HERE });
  refuses(() => grid.route([1, 0], HERE), "position", /\[1, 0\] is blocked.*`snap`/);
  refuses(() => grid.withClearance(1).route(), "position", /clearance margin/);
  refuses(() => grid.batch([HERE, [1, 0]], HERE), "position", /pair 1/);
  for (const x of [-1, 4, 2 ** 32, 1e300])
    refuses(() => grid.route([x, 0], HERE), "position", /outside a grid 4 wide and 3 high/);
  for (const x of [0.5, NaN, Infinity])
    refuses(() => grid.route(HERE, [HERE, [x, 0]]), "position", /`goal\[1\]` must be whole/);
  refuses(() => grid.route([0, 0, 0], HERE), "position", /two numbers/);
  refuses(() => grid.flow().next([9, 0]), "position", /outside/);
});

test("a bad option is named in camel case", () => {
  for (const name of ["turn_cost", "turn-cost", "turncost"])
    refuses(() => grid.route({ [name]: 1 }), "option", /write `turnCost`/);
  refuses(() => grid.route({ minimise: "turns" }), "option", /`minimise` is no option.*minimize/);
  refuses(() => grid.route({ minimize: "turns", turnCost: 1 }), "option", /`turnCost`.*`minimize: "cost"`/);
  refuses(() => grid.route({ endFacing: "NE" }), "option", /`endFacing: "NE"` needs `diagonal`/);
  refuses(() => grid.route({ facing: "up" }), "option", /"up" is no heading/);
  refuses(() => grid.route({ turnCost: NaN }), "option", /`turnCost` must be from 0 to 1000000/);
  for (const maxTurns of [-1, 1.5])
    refuses(() => grid.route({ maxTurns }), "option", /`maxTurns` must be a whole/);
  refuses(() => grid.route({ viaFacing: "N" }), "option", /needs `via`/);
  refuses(() => grid.flow({ maxRun: 2 }), "option", /flow cannot obey `maxRun`/);
  refuses(() => grid.flow().route(HERE, { heading: "N" }), "option", /`heading` is no option/);
  refuses(() => grid.field({ start: HERE, goal: HERE }), "option", /not both/);
  refuses(() => grid.batch([HERE, HERE], [HERE, HERE, HERE]), "option", /`starts` has 2/);
  refuses(
    () =>
      grid.wires(
        [HERE, HERE],
        [
          [3, 0],
          [3, 1],
        ],
        { ids: ["a", "b"] },
      ),
    "option",
    /wire b.*wire a/,
  );
  refuses(() => grid.withClearance(1, { shap: "disc" }), "option", /`shap` is no option/);
  refuses(() => typed("..").route(), "option", /marks no start/);
});

test("a wrong type is a TypeError", () => {
  for (const start of ["0,0", 0, ["0", "0"], [HERE, null]])
    refuses(() => grid.route(start, HERE), TypeError, /`start/);
  refuses(
    () => grid.route({ x: 0, y: 0 }, { x: 2, y: 0 }),
    TypeError,
    /`start` must be a position, \[x, y\]/,
  );
  refuses(() => grid.flow({ x: 0, y: 0 }), TypeError, /`goal` must be a position, \[x, y\]/);
  for (const name of ["turnCost", "diagonal", "maxTurns"])
    refuses(() => grid.route({ [name]: "1" }), TypeError, RegExp(name));
  refuses(() => grid.route(HERE, HERE, "turns"), TypeError, /`options` must be an object/);
  refuses(() => grid.closeExits(HERE, 1), TypeError, /`sides`/);
  refuses(() => Grid.fromWalls(["..", ".."]), TypeError, /`fromText`/);
  refuses(() => Grid.fromWalls(new Uint8Array(4)), TypeError, /needs a `width`/);
  refuses(() => Grid.fromWeights([[1, "2"]]), TypeError, /`\[1, 0\]`/);
  refuses(() => Grid.fromText(new Uint8Array(4)), TypeError, /a string/);
  refuses(() => new Grid(), TypeError, /`fromWalls`/);
  refuses(() => new Flow(), TypeError, /`grid.flow`/);
});

test("a bad map is refused with its place", () => {
  refuses(() => typed("A../.?B"), "map", /line 2, column 2.*`blocked`/);
  refuses(() => Grid.fromWalls([[0, 0], [0]]), "map", /row 1 has length 1/);
  refuses(() => Grid.fromWalls(new Uint8Array(5), 2), "map", /no whole rows/);
  refuses(() => grid.toCell(0, 0), "map", /no resolution.*`setFrame`/);
});

test("a size over the limit is refused before any cell is read", () => {
  const unread = (length) =>
    Object.defineProperty(new Array(length), 0, { get: () => assert.fail("a cell was read") });
  refuses(() => Grid.fromWalls([unread(65_537)]), "limit", /65536 cells a side/);
  refuses(() => Grid.fromWeights(Array(60_000).fill(unread(60_000))), "limit", /268435456 cells in all/);
  refuses(() => typed("type octile/height 60000/width 60000/map/"), "limit", /268435456/);
});

test("a refused edit changes nothing", () => {
  const state = () => [
    grid.toWeights(),
    grid.countClosedSteps(),
    grid.countNoTurnCells(),
    grid.starts,
    grid.origin,
  ];
  const before = state();
  const edits = {
    block: [],
    setWeight: [2],
    scaleWeights: [2],
    oneWay: ["W"],
    addThinWalls: ["S"],
    closeExits: ["S"],
    forbidTurns: [],
  };
  for (const [edit, rest] of Object.entries(edits))
    refuses(() => grid[edit]([HERE, [9, 9]], ...rest), "position", /`cells\[1\]`/);
  refuses(() => grid.setWeight([HERE, [0, 1]], [2, 2e6]), "limit", /1000000/);
  refuses(() => grid.closeExits(HERE, ["S", "NE"]), "option", /diagonal/);
  refuses(() => grid.setMarkers([2, 2], [9, 9]), "position", /outside/);
  refuses(() => grid.setFrame(0), "option", /resolution/);
  assert.deepEqual(state(), before);

  const heavy = Grid.fromWeights([[1, 1000]]);
  refuses(() => heavy.scaleWeights([HERE, [1, 0]], 5000), "limit", /1000000/);
  assert.deepEqual([...heavy.toWeights()], [1, 1000]);
});

test("the error of a getter passes through, and leaves the grid usable", () => {
  const get = () => {
    throw new SyntaxError("mine");
  };
  const failing = (object, key) => Object.defineProperty(object, key, { get, enumerable: true });
  refuses(() => grid.route(failing({}, "turnCost")), SyntaxError, /mine/);
  refuses(() => grid.route(failing([0, 0], 1), HERE), SyntaxError, /mine/);
  refuses(() => Grid.fromWalls([failing([0, 0], 1)]), SyntaxError, /mine/);
  refuses(() => typed("..", failing({}, "blocked")), SyntaxError, /mine/);
  grid.unblock(HERE);
  assert.equal(grid.route().steps, 5);
});

test("an unknown option is answered with those that the call takes", () => {
  const grid = Grid.fromText("A.B");
  refuses(() => grid.flow({ minimise: "turns" }), "option", /^(?!.*(via|maxTurns|minRun)).*minimize.*within/);
  refuses(() => grid.route({ minimise: "turns" }), "option", /^(?!.*(within|crossingCost)).*via.*maxTurns/);
});

test("a second position is not dropped unseen", () => {
  refuses(() => Grid.fromText("A.B").block([0, 0], [2, 0]), TypeError, /blockRectangle/);
});
