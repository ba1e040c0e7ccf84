import type { ReadOptions } from "rookpath";
import island from "../../../examples/island.txt?raw";
import mouse from "../../../examples/mouse.txt?raw";
import city from "../../maps/city.txt?raw";
import pasture from "../../maps/pasture.txt?raw";
import warehouse from "../../maps/warehouse.txt?raw";
import { Runner } from "../runner";
import type { Scene, Settings } from "../scene";

export const DEFAULT_SETTINGS: Settings = {
  minimize: "cost",
  turnCost: 0,
  diagonal: false,
  radius: 0,
  anyOrder: false,
  maxTurns: null,
};

interface Example {
  text: string;
  options?: ReadOptions;
  settings: Partial<Settings>;
  about: string;
}

export const DEFAULT_EXAMPLE = "Warehouse";

export const EXAMPLES = new Map<string, Example>([
  [
    DEFAULT_EXAMPLE,
    {
      text: warehouse,
      settings: { turnCost: 2 },
      about: "A robot that stops to turn, among shelves, slow zones and one-way aisles.",
    },
  ],
  [
    "Island",
    {
      text: island,
      options: { blocked: "~^", weight: { T: 3, m: 6, "=": 0.5 } },
      settings: { diagonal: true, turnCost: 0.5 },
      about: "A game unit on eight headings. Woods and marsh are slow, and the road is quick.",
    },
  ],
  [
    "Micromouse maze",
    { text: mouse, settings: { turnCost: 1 }, about: "Its walls are thin: they lie between the cells." },
  ],
  [
    "Puzzle: Obstacle Course",
    {
      text: pasture,
      settings: { minimize: "turns" },
      about:
        "In USACO's puzzle, a cow that hates turning must reach a salt lick. The answer is the fewest turns.",
    },
  ],
  [
    "Puzzle: The Last Analógimôn",
    {
      text: city,
      settings: { minimize: "length" },
      about:
        "In beecrowd's puzzle, the city has no walls at all. The answer is the fewest steps. Draw some to make it harder.",
    },
  ],
]);

const reader = new Runner("readText");

export async function readExample(
  name: string,
): Promise<Pick<Scene, "name" | "floor" | "places" | "settings">> {
  const { text, options = {}, settings } = EXAMPLES.get(name)!;
  const { result, error } = await reader.ask({ text, options });
  if (!result) throw new Error(error);
  return { name, floor: result.floor, places: result.places, settings: { ...DEFAULT_SETTINGS, ...settings } };
}
