import assert from "node:assert/strict";
import { eventually, visit } from "./page.js";

const TITLE = "[aria-label=Map] header";

visit("the examples open, the two puzzles with their judges' measures", async (user) => {
  const examples = {
    "Puzzle: Obstacle Course": { turns: 6, steps: 28 },
    "Puzzle: The Last Analógimôn": { steps: 18 },
    Island: { turns: 8, cost: 22.74 },
    "Micromouse maze": { steps: 15, turns: 9 },
  };
  for (const [name, measures] of Object.entries(examples)) {
    await user.field("Example").selectOption(name);
    await user.sees(measures);
  }
});

visit("a ROS map opens with its image, and can be zoomed and panned", async (user, page) => {
  await user.pick("examples/office.yaml");
  await user.reads("[role=alert]", /names the image office\.png/);
  await user.pick("examples/office.png", "examples/office.yaml");
  await user.reads(TITLE, /office\.yaml, \d+ × \d+/);
  await user.reads("[data-time]", /optimal/);
  const width = async () => (await user.pixelOf([100, 0]))[0] - (await user.pixelOf([0, 0]))[0];
  const [whole, [x, y]] = [await width(), await user.centreOf(".viewport")];
  await page.mouse.move(x, y);
  await page.mouse.wheel(0, -300);
  await eventually(async () => Math.round((await width()) / whole), 2);
  const [left] = await user.pixelOf([0, 0]);
  await user.drag([x, y], [x + 80, y]);
  await eventually(async () => Math.round((await user.pixelOf([0, 0]))[0] - left), 80);
});

visit("a dropped file opens, and its name stays text", async (user, page) => {
  const name = "<img src=x onerror=alert(1)>.txt";
  const dataTransfer = await page.evaluateHandle((name) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(["Hall <b>three</b>\nA.#\n..B"], name));
    return transfer;
  }, name);
  await page.dispatchEvent("main", "drop", { dataTransfer });
  await user.sees({ steps: 3 });
  assert.ok((await page.innerText(TITLE)).includes(name));
  assert.equal(await page.locator("main img, main b, [role=alert] img, [role=alert] b").count(), 0);
});

visit("a bad file gets the reader's message and leaves the work, and an option settles it", async (user) => {
  await user.pick(["odd.txt", "A.?\n..B"]);
  await user.reads("[role=alert]", /odd\.txt, line 1, column 3: .*blocked/);
  await user.sees({ turns: 6, steps: 42 });
  await eventually(
    () => user.field("blocked").evaluate((field) => field.getBoundingClientRect().bottom < innerHeight),
    true,
  );
  await user.field("blocked").fill("?");
  await user.press("Read it again");
  await user.sees({ steps: 3 });
  await user.press("Undo");
  await user.sees({ steps: 42 });
});

visit("a map past the playground's limit is refused with that limit", async (user) => {
  await user.pick(["long.txt", ".".repeat(20_000)]);
  await user.reads("[role=alert]", /16,384 cells a side/);
  await user.sees({ steps: 42 });
});
