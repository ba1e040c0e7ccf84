/** The colours of maps and diagrams. The page's own are in `style.css`. */

import { signal } from "@preact/signals";

const LIGHT = {
  paper: "#f1efe9",
  floor: "#ffffff",
  grid: "#1d233014",
  wall: "#323a4d",
  slow: "#f0a73a",
  quick: "#7fd6a4",
  lane: "#d9ecf2",
  arrow: "#2a7f9b",
  ink: "#1d2330",
  route: "#3657d6",
  start: "#0f8a4a",
  goal: "#d02c3a",
  stop: "#7a45c4",
  onMarker: "#ffffff",
  border: "#4b556b",
  wires: ["#3657d6", "#c2570c", "#0f8a4a", "#a53bb5", "#0b839e", "#c22a55"],
};

const DARK: Palette = {
  paper: "#10131a",
  floor: "#1b202b",
  grid: "#ffffff12",
  wall: "#77829c",
  slow: "#b9741a",
  quick: "#1f7d52",
  lane: "#1d3a47",
  arrow: "#6cc4e0",
  ink: "#e8ebf2",
  route: "#8fb0ff",
  start: "#45d08a",
  goal: "#ff7b84",
  stop: "#c3a0ff",
  onMarker: "#10131a",
  border: "#97a2ba",
  wires: ["#8fb0ff", "#ffab66", "#45d08a", "#e29bf0", "#5fd0e8", "#ff8fae"],
};

export type Palette = typeof LIGHT;

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
export const palette = signal(prefersDark.matches ? DARK : LIGHT);
prefersDark.addEventListener("change", ({ matches }) => {
  palette.value = matches ? DARK : LIGHT;
});
