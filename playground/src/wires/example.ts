import type { Diagram } from "../scene";

const BOXES: [label: string, x: number, y: number, width: number, height: number][] = [
  ["Camera", 0, 0, 120, 60],
  ["Lidar", 0, 150, 120, 60],
  ["Wheels", 0, 370, 120, 60],
  ["Mapping", 230, 60, 140, 80],
  ["Position", 220, 250, 140, 80],
  ["Planner", 480, 140, 140, 100],
  ["Orders", 490, -10, 120, 60],
  ["Control", 470, 370, 140, 70],
];

const WIRES = [
  [0, 3],
  [1, 3],
  [1, 4],
  [2, 4],
  [3, 5],
  [4, 5],
  [6, 5],
  [5, 7],
  [7, 2],
  [4, 7],
  [0, 4],
  [3, 6],
] as const;

export const EXAMPLE_DIAGRAM: Diagram = {
  boxes: BOXES.map(([label, x, y, width, height], id) => ({ id, label, x, y, width, height })),
  wires: WIRES.map(([from, to], id) => ({
    id,
    from: { box: from, side: null },
    to: { box: to, side: null },
  })),
  margin: 20,
};
