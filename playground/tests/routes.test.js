import assert from "node:assert/strict";
import { eventually, PHONE, visit } from "./page.js";

const HALL = "......./A.....B/.......";
const commands = (user, expected) => eventually(() => user.field("Commands").inputValue(), expected);

/** How many of the canvas's pixels have this colour. */
const pixelsOf = (page, colour) =>
  page.locator("canvas").evaluate((canvas, [red, green, blue]) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return data.filter(
      (byte, i) => i % 4 === 0 && byte === red && data[i + 1] === green && data[i + 2] === blue,
    ).length;
  }, colour);
const shows = (page, colour, isShown = true) =>
  eventually(async () => (await pixelsOf(page, colour)) > 1000, isShown);

visit("it opens with a route drawn, in light and in dark", async (user, page) => {
  await user.sees({ turns: 6, steps: 42, cost: 54 });
  await user.reads("[data-time]", /optimal, in [\d.]+ [µm]s/);
  await shows(page, [0x36, 0x57, 0xd6]);
  await page.emulateMedia({ colorScheme: "dark" });
  await shows(page, [0x8f, 0xb0, 0xff]);
});

visit("a stroke of walls, slow ground or lanes changes the route, and is one undo", async (user, page) => {
  await user.open(HALL);
  await user.stroke([3, 0], [3, 2]);
  await user.reads("[role=status]", /no route/);
  await user.press("Undo");
  await commands(user, "F6");
  await user.press("Redo");
  await user.press("Erase");
  await user.stroke([3, 2]);
  await user.sees({ turns: 2, steps: 8 });
  await user.press("Slow");
  await user.field("Weight").selectOption("9");
  await user.stroke([3, 2]);
  await user.sees({ cost: 16 });
  await user.press("Lane");
  await user.stroke([4, 2], [2, 2]);
  await user.reads("[role=status]", /no route/);
  await user.stroke([2, 2], [4, 2]);
  await user.sees({ cost: 8 });
  await page.keyboard.press("Control+z");
  await page.keyboard.press("Control+z");
  await user.sees({ cost: 16 });
});

visit("places are dragged, added, given headings and removed", async (user) => {
  await user.open(HALL);
  await user.stroke([6, 1], [4, 1]);
  await commands(user, "F4");
  await user.field("Start heading").selectOption("N");
  await user.field("Goal heading").selectOption("S");
  await commands(user, "R F4 R");
  await user.press("Stop");
  await user.stroke([3, 1]);
  await user.stroke([1, 1]);
  await user.sees({ steps: 8 });
  await user.field("Visit the stops in the best order").check();
  await commands(user, "R F1 P F2 P F1 R");
  await user.press("Remove stop 1");
  await user.field("Stop 1 heading").selectOption("N");
  await commands(user, "R F1 L P R F3 R");
});

visit("the settings act at once", async (user) => {
  await user.open("......./......./A..9..B/......./.......");
  await user.sees({ turns: 2, cost: 8 });
  await user.field("Turn cost").fill("4");
  await user.sees({ turns: 0, cost: 14 });
  await user.field("Turn cost").fill("1");
  await user.sees({ turns: 2, cost: 10 });
  await user.field("Fewest turns").check();
  await user.sees({ turns: 0, cost: 14 });
  await user.field("Radius").fill("1");
  await user.sees({ steps: 4 });
  await user.field("Radius").fill("0");
  await user.field("Least cost").check();
  await user.field("Diagonals").check();
  await user.sees({ steps: 6, length: 6.83 });
  await user.field("Start heading").selectOption("NE");
  await user.field("Diagonals").uncheck();
  await user.sees({ turns: 2, cost: 10 });
});

visit("a point of the trade-off picks its route, by mouse or by key", async (user, page) => {
  await user.press("3 turns, cost 58");
  await user.sees({ turns: 3, cost: 58 });
  await page.keyboard.press("ArrowRight");
  await user.sees({ turns: 4, cost: 54 });
  await eventually(() => page.textContent(".point[aria-pressed=true]"), "4 turns, cost 54");
  // Any edit brings back the objective, with its turn cost.
  await user.stroke([1, 1]);
  await user.sees({ turns: 6, cost: 54 });
});

visit("the cost field covers the floor", async (user, page) => {
  await user.open(HALL);
  const white = () => pixelsOf(page, [255, 255, 255]);
  await shows(page, [255, 255, 255]);
  const bare = await white();
  await user.field("Cost field").check();
  await user.reads("[data-legend]", /0\s+7$/);
  await eventually(async () => (await white()) < bare / 10, true);
});

visit("the keyboard alone paints, and moves a place", async (user, page) => {
  await user.open(HALL);
  await page.locator(".viewport").focus();
  for (const key of ["Space", "Shift+ArrowUp"]) await page.keyboard.press(key);
  await commands(user, "F1 L F6 L F1");
  for (const key of ["Tab", "ArrowDown"]) await page.keyboard.press(key);
  await commands(user, "F6 L F1");
});

visit(
  "on a phone a finger paints, two zoom and paint nothing, and the page fits",
  async (user, page) => {
    await user.open(HALL);
    const [top, middle, bottom] = [
      await user.pixelOf([3, 0]),
      await user.pixelOf([3, 1]),
      await user.pixelOf([3, 2]),
    ];
    await user.touch([top], [middle]);
    await user.sees({ steps: 8 });
    await user.touch([bottom], [bottom, middle], [bottom, top]);
    await eventually(
      async () =>
        Math.round(
          ((await user.pixelOf([3, 2]))[1] - (await user.pixelOf([3, 1]))[1]) / (bottom[1] - middle[1]),
        ),
      2,
    );
    await user.sees({ steps: 8 });
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
  },
  PHONE,
);

visit("no search runs on the page's own thread", async (user, page) => {
  await page.addInitScript(() => delete window.WebAssembly);
  await page.reload();
  await user.sees({ turns: 6 });
  await user.field("Wires").check();
  await user.sees({ wires: 12 });
});

visit("a route with too many runs to stroke is still drawn", async (user, page) => {
  // Its corridor winds down and up in every second column, in bands of three rows.
  const band = (turn) => [".#..".repeat(50), ".#".repeat(100), "...#".repeat(50), turn];
  const rows = Array.from({ length: 40 }, (_, i) =>
    band(i % 2 ? `.${"#".repeat(199)}` : `${"#".repeat(198)}.#`),
  ).flat();
  await user.open(rows.join("/"));
  await eventually(
    async () => Number((await page.textContent("[data-measure=turns]")).replace(",", "")) > 3000,
    true,
  );
  await shows(page, [0x36, 0x57, 0xd6]);
});
