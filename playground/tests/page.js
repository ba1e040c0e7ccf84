/** The built playground in a browser, and what the tests do to it. */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { launch, serve, skip } from "../../js/tests/browser.js";
import { ROOT } from "../../js/tests/support.js";

export const LAPTOP = { viewport: { width: 1366, height: 768 } };
export const PHONE = { viewport: { width: 390, height: 760 }, hasTouch: true, isMobile: true };

let browser;
let server;
before(async () => {
  if (!skip) [browser, server] = await Promise.all([launch(), serve(`${ROOT}/playground/dist`)]);
});
after(() => Promise.all([browser?.close(), server?.close()]));

/** Waits until `read` gives what is expected, and otherwise fails with the last that it gave. */
export async function eventually(read, expected) {
  for (let tries = 600; ; tries--) {
    try {
      const actual = await read();
      return expected instanceof RegExp ? assert.match(actual, expected) : assert.deepEqual(actual, expected);
    } catch (error) {
      if (tries === 0) throw error;
      await new Promise((done) => setTimeout(done, 50));
    }
  }
}

class User {
  constructor(page) {
    this.page = page;
  }

  async visit(hash = "") {
    await this.page.goto(server.url + hash);
    await this.page.waitForSelector("main");
  }

  press(name) {
    return this.page.getByRole("button", { name, exact: true }).click();
  }

  field(label) {
    return this.page.getByLabel(label, { exact: true });
  }

  /** Waits for these measures, and for the search to end. */
  sees(measures) {
    const read = async (name) => [
      name,
      Number(await this.page.textContent(`[aria-busy=false] [data-measure=${name}]`)),
    ];
    return eventually(
      async () => Object.fromEntries(await Promise.all(Object.keys(measures).map(read))),
      measures,
    );
  }

  reads(selector, pattern) {
    return eventually(() => this.page.innerText(selector), pattern);
  }

  /** Picks files, each a path or a name with its content. */
  pick(...files) {
    const given = (file) =>
      Array.isArray(file)
        ? { name: file[0], mimeType: "text/plain", buffer: Buffer.from(file[1]) }
        : `${ROOT}/${file}`;
    return this.page.setInputFiles("input[type=file]", files.map(given));
  }

  /** Opens a typed map, whose rows are separated by slashes, with no turn cost. */
  async open(rows) {
    await this.pick(["typed.txt", rows.replaceAll("/", "\n")]);
    await this.reads("[aria-label=Map] header", /typed\.txt/);
    await this.field("Turn cost").fill("0");
  }

  /** The pixel at a cell's centre, from where the start's marker is. */
  pixelOf([x, y]) {
    return this.page.locator("[data-place='0']").evaluate(
      (marker, cell) => {
        const [box, size] = [
          marker.getBoundingClientRect(),
          Number.parseFloat(marker.style.getPropertyValue("--cell")),
        ];
        const own = marker.ariaLabel.match(/\d+/g);
        return [
          box.x + box.width / 2 + (cell.x - own[0]) * size,
          box.y + box.height / 2 + (cell.y - own[1]) * size,
        ];
      },
      { x, y },
    );
  }

  async centreOf(selector) {
    const { x, y, width, height } = await this.page.locator(selector).boundingBox();
    return [x + width / 2, y + height / 2];
  }

  async drag(from, to) {
    await this.page.mouse.move(...from);
    await this.page.mouse.down();
    await this.page.mouse.move(...to, { steps: 3 });
    await this.page.mouse.up();
  }

  async stroke(from, to = from) {
    await this.drag(await this.pixelOf(from), await this.pixelOf(to));
  }

  /** Each frame has a pixel for each finger that is down. */
  async touch(...frames) {
    const session = await this.page.context().newCDPSession(this.page);
    for (const [i, frame] of [...frames, []].entries()) {
      const type =
        frame.length === 0
          ? "touchEnd"
          : frame.length > (frames[i - 1]?.length ?? 0)
            ? "touchStart"
            : "touchMove";
      await session.send("Input.dispatchTouchEvent", {
        type,
        touchPoints: frame.map(([x, y], id) => ({ x, y, id })),
      });
    }
  }

  async copy(button) {
    await this.page.evaluate(() => navigator.clipboard.writeText(""));
    await this.press(button);
    const read = () => this.page.evaluate(() => navigator.clipboard.readText());
    await eventually(read, /./);
    return read();
  }

  async save(button) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press(button)]);
    return readFileSync(await download.path());
  }
}

/** A test with a new user on the playground. It fails if the page throws, or asks another host for anything. */
export function visit(name, body, device = LAPTOP) {
  test(name, { skip }, async () => {
    const context = await browser.newContext({
      ...device,
      permissions: ["clipboard-read", "clipboard-write"],
    });
    const [page, faults] = [await context.newPage(), []];
    page.on("pageerror", (error) => faults.push(error.message));
    context.on("request", (request) => request.url().includes(server.url) || faults.push(request.url()));
    try {
      const user = new User(page);
      await user.visit();
      await body(user, page);
      assert.deepEqual(faults, []);
    } finally {
      await context.close();
    }
  });
}
