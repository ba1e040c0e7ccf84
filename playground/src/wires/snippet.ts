import type { Diagram, Port } from "../scene";

/** The diagram as JavaScript. Labels are left out, since they change no wire. */
export function javascript({ boxes, wires, margin }: Diagram): string {
  const port = ({ box, side }: Port) => `{ box: ${box}${side ? `, side: "${side}"` : ""} }`;
  return [
    'import { routeDiagram } from "rookpath";\n',
    "const wires = routeDiagram({",
    "  boxes: [",
    ...boxes.map(
      ({ id, x, y, width, height }) =>
        `    { id: ${id}, x: ${x}, y: ${y}, width: ${width}, height: ${height} },`,
    ),
    "  ],",
    "  wires: [",
    ...wires.map(({ from, to }) => `    { from: ${port(from)}, to: ${port(to)} },`),
    "  ],",
    `  margin: ${margin},`,
    "});",
    "for (const { points } of wires) console.log(JSON.stringify(points));\n",
  ].join("\n");
}
