import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { decode, encode } from "../src/link.ts";
import { eventually, visit } from "./page.js";

const VERSION_1 = readFileSync(new URL("version1.link", import.meta.url), "utf8").trim();

test("a link of version 1 opens whole", async () => {
  assert.deepEqual(await decode(VERSION_1), {
    view: "routes",
    name: "Hall <b>3</b>",
    places: [
      { x: 0, y: 0, facing: "E" },
      { x: 1, y: 1, facing: null },
      { x: 3, y: 1, facing: "SE" },
    ],
    settings: { minimize: "cost", turnCost: 1.5, diagonal: true, radius: 0.5, anyOrder: true, maxTurns: 9 },
    showsField: true,
    diagram: {
      boxes: [
        { id: 0, label: "Ünit", x: -20, y: 0, width: 120, height: 60 },
        { id: 4, label: "", x: 300, y: 140, width: 80, height: 40 },
      ],
      wires: [{ id: 2, from: { box: 0, side: "E" }, to: { box: 4, side: null } }],
      margin: 10,
    },
    floor: {
      width: 4,
      height: 2,
      weights: Uint32Array.of(1000, 1000, 0, 2500, 1000, 1000, 1000, 1000),
      marks: Uint8Array.of(4, 0, 0, 0, 1, 0, 32, 0),
    },
  });
});

test("a link that is cut or altered never opens as another scene", async () => {
  const whole = await decode(VERSION_1);
  for (let at = 0; at < VERSION_1.length; at++) {
    await assert.rejects(decode(VERSION_1.slice(0, at)), /damaged/);
    const altered = VERSION_1.slice(0, at) + (VERSION_1[at] === "Q" ? "g" : "Q") + VERSION_1.slice(at + 1);
    // A gzip header has bytes that mean nothing.
    assert.deepEqual(await decode(altered).catch(() => whole), whole);
  }
  await assert.rejects(decode(VERSION_1.replace("v1", "v2")), /later version/);
});

test("a link to a scene that the page could not have made is refused", async () => {
  const scene = await decode(VERSION_1);
  const { floor, diagram, places } = scene;
  for (const change of [
    { floor: { ...floor, width: 1e6, height: 1e6 } },
    { floor: { ...floor, height: 3 } },
    { floor: { ...floor, marks: floor.marks.with(0, 255) } },
    { places: places.with(0, { x: 4, y: 0, facing: null }) },
    { diagram: { ...diagram, boxes: diagram.boxes.slice(1) } },
    { name: 7 },
  ]) {
    await assert.rejects(decode(await encode({ ...scene, ...change })), /damaged/);
  }
});

visit("the scene survives a reload, and a link brings it to another browser", async (user, page) => {
  const stored = () => page.evaluate(() => Object.values(localStorage).join());
  await user.open("A.3../....B");
  await user.field("Turn cost").fill("7");
  await user.sees({ cost: 12 });
  const { hash } = new URL(await user.copy("Copy link"));
  await eventually(stored, hash.slice(1));
  await page.reload();
  await user.sees({ cost: 12 });

  await page.evaluate(() => localStorage.clear());
  await page.goto("about:blank");
  await user.visit(hash);
  await user.sees({ cost: 12 });
  // The link must not undo later edits at the next reload.
  await user.field("Turn cost").fill("1");
  await eventually(async () => (await decode(await stored())).settings.turnCost, 1);
  await page.reload();
  await user.sees({ cost: 6 });
});

visit("a damaged link gets a message and leaves the work, and a name in a link stays text", async (user) => {
  await user.open("A.3../....B");
  await user.visit(`#${VERSION_1.slice(0, -9)}`);
  await user.reads("[role=alert]", /This link is damaged/);
  await user.sees({ steps: 5 });
  await user.visit(`#${VERSION_1}`);
  await user.reads("[aria-label=Map] header", /Hall <b>3<\/b>/);
});
