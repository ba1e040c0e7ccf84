import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { ROOT } from "../../js/tests/support.js";
import { eventually, PHONE, visit } from "./page.js";

const box = (id) => `[data-box='${id}'] rect`;

/** Two boxes side by side, with no wire. */
async function twoBoxes(user) {
  await user.field("Wires").check();
  await user.sees({ wires: 12 });
  for (const button of ["Start empty", "Add box", "Add box"]) await user.press(button);
  await user.sees({ wires: 0 });
}

visit("boxes are added, connected and dragged, and the wire follows", async (user, page) => {
  await twoBoxes(user);
  const [x, y] = await user.centreOf(box(0));
  await user.drag(await user.centreOf(box(1)), [x + 350, y]);
  await page.click(box(0));
  await user.drag(await user.centreOf("[data-box='0'] [data-side=E]"), await user.centreOf(box(1)));
  await user.sees({ wires: 1, bends: 0 });
  await user.drag(await user.centreOf(box(1)), [x + 350, y + 200]);
  await user.sees({ bends: 1 });
  await page.locator(".wire").focus();
  await user.field("Side it goes to").selectOption("W");
  await user.sees({ bends: 2 });
  await page.click(box(1));
  await user.press("Delete");
  await user.sees({ wires: 0 });
  await user.press("Undo");
  await user.sees({ wires: 1 });
});

visit("the keyboard alone connects, moves and deletes boxes", async (user, page) => {
  await twoBoxes(user);
  await page.locator(".viewport").focus();
  for (const key of ["Tab", "Enter", "Tab", "Enter"]) await page.keyboard.press(key);
  await user.sees({ wires: 1 });
  const left = async () => Number(await page.getAttribute(box(1), "x"));
  const before = await left();
  await page.keyboard.press("ArrowRight");
  await eventually(left, before + 10);
  await page.keyboard.press("Delete");
  await eventually(() => page.locator(".box").count(), 1);
});

visit(
  "on a phone, two taps connect boxes",
  async (user, page) => {
    await twoBoxes(user);
    await user.press("Connect");
    for (const id of [0, 1]) await page.touchscreen.tap(...(await user.centreOf(box(id))));
    await user.sees({ wires: 1 });
  },
  PHONE,
);

visit("the copied code lays the same wires, and a name stays text in the picture", async (user, page) => {
  await user.field("Wires").check();
  await user.sees({ wires: 12 });
  const input = await user.copy("Copy as JavaScript");
  const printed = execFileSync(process.execPath, ["--input-type=module"], {
    input,
    cwd: ROOT,
    encoding: "utf8",
  });
  const wires = printed
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  await user.sees({ wires: wires.length, bends: wires.flat().length - 2 * wires.length });

  await page.click(box(0));
  await user.field("Name").fill("<a>&\u0001</a>");
  const svg = String(await user.save("Save picture"));
  const found = await page.evaluate((text) => {
    const picture = new DOMParser().parseFromString(text, "image/svg+xml");
    return [
      picture.querySelectorAll("parsererror, a").length,
      picture.querySelector("text").textContent,
      picture.querySelectorAll(".wire").length,
    ];
  }, svg);
  assert.deepEqual(found, [0, "<a>& </a>", 12]);
});
