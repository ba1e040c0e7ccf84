/** What is taken away gives the same answer. The Python package of `scripts/test` brings the command with it. */

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after, test } from "node:test";
import { Grid } from "rookpath";
import { random } from "../../js/tests/random.js";
import { ROOT } from "../../js/tests/support.js";
import { emptyFloor, laneMark } from "../src/routes/floor.ts";
import { mapText } from "../src/routes/map-text.ts";
import { readText } from "../src/routes/reading.ts";
import { eventually, visit } from "./page.js";

const BIN = join(ROOT, ".venv/bin");
const cwd = mkdtempSync(join(tmpdir(), "rookpath-"));
mkdirSync(join(cwd, "node_modules"));
symlinkSync(ROOT, join(cwd, "node_modules/rookpath"));
after(() => rmSync(cwd, { recursive: true }));

const RUNNERS = {
  "Command line": ["sh"],
  Python: ["python"],
  JavaScript: [process.execPath, "--input-type=module"],
};

async function assertSameAnswer(user, page) {
  assert.ok(existsSync(join(BIN, "rookpath")), "run scripts/test first");
  await eventually(() => page.getAttribute(".measures", "aria-busy"), "false");
  const commands = await user.field("Commands").inputValue();
  assert.match(commands, /F\d+ .*F\d+/);
  for (const [language, [program, ...args]] of Object.entries(RUNNERS)) {
    await user.field(language).check();
    const input = await user.copy(`Copy as ${language}`);
    const env = { ...process.env, PATH: BIN + delimiter + process.env.PATH };
    const printed = execFileSync(program, args, { input, cwd, env, encoding: "utf8", stdio: "pipe" });
    assert.match(printed, new RegExp(`(commands +|[\\d,] '?)${commands}('\\))?\\n`), language);
  }
}

visit("with lanes, weights, stops, headings, diagonals and a radius", async (user, page) => {
  await user.press("Stop");
  for (const cell of [
    [25, 14],
    [15, 17],
  ])
    await user.stroke(cell);
  await user.field("Diagonals").check();
  await user.field("Visit the stops in the best order").check();
  await user.field("Stop 1 heading").selectOption("NE");
  await user.field("Goal heading").selectOption("W");
  await assertSameAnswer(user, page);
  await user.field("Example").selectOption("Puzzle: The Last Analógimôn");
  await user.field("Radius").fill("3");
  await user.sees({ steps: 14 });
  await assertSameAnswer(user, page);
});

visit("with a picked trade-off, with fractional weights and with thin walls", async (user, page) => {
  await user.press("4 turns, cost 54");
  await assertSameAnswer(user, page);
  for (const example of ["Island", "Micromouse maze"]) {
    await user.field("Example").selectOption(example);
    await user.reads("[aria-label=Map] header", new RegExp(example));
    await assertSameAnswer(user, page);
  }
});

visit("with a large map, which is saved as a file and as a picture", async (user, page) => {
  await user.pick("examples/office.png", "examples/office.yaml");
  await user.reads("[aria-label=Map] header", /office/);
  await user.press("Dismiss");
  writeFileSync(join(cwd, "map.txt"), await user.save("Save map"));
  await assertSameAnswer(user, page);
  const picture = await user.save("Save picture");
  assert.equal(picture.toString("latin1", 1, 4), "PNG");
  assert.ok(picture.readUInt32BE(16) > 1000);
});

test("a saved map reads back as the same floor", () => {
  const { whole } = random(1);
  const below = (count) => whole(0, count - 1);
  const WEIGHTS = [1000, 0, 2000, 3000, 12_000, 500, 1001, 1e9];
  for (let round = 0; round < 3000; round++) {
    const floor = emptyFloor(1 + below(5), 1 + below(5));
    const kinds = Array.from({ length: 1 + below(3) }, () => WEIGHTS[below(WEIGHTS.length)]);
    floor.weights.set(floor.weights.map(() => kinds[below(kinds.length)]));
    floor.weights[below(floor.weights.length)] ||= 1000;
    const expected = Grid.fromWeights(
      [...floor.weights].map((weight) => weight / 1000),
      floor.width,
    );
    for (const [i, weight] of floor.weights.entries()) {
      if (weight !== 1000 || below(3) > 0) continue;
      const side = "NESW"[below(4)];
      floor.marks[i] = laneMark(side);
      expected.oneWay([i % floor.width, Math.floor(i / floor.width)], side);
    }
    const text = mapText(
      floor,
      [0, 1].map(() => ({ x: below(floor.width), y: below(floor.height) })),
    );
    const read = Grid.fromText(text);
    assert.deepEqual(
      [read.width, read.toWeights(), read.countClosedSteps()],
      [floor.width, expected.toWeights(), expected.countClosedSteps()],
      text,
    );
    assert.deepEqual(readText({ text, options: {} }).floor.weights, floor.weights, text);
  }
});
