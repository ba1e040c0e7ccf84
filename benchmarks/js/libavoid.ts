/** A scene routed by libavoid-js, with distances and prices like rookpath's, and the options that serve it best. */

import type { Avoid } from "libavoid-js";
import type { Drawing } from "./geometry.js";
import { type Scene, SIDES } from "./scenes.js";

/** The `crossingPenalty` is in pitches. A side has a pin for each of its wires, evenly spread. */
export function libavoid(
  avoid: Avoid,
  { boxes, wires, pitch, margin }: Scene,
  crossingPenalty: number,
): Drawing {
  const { RoutingParameter: parameter, RoutingOption: option, ConnDirFlag: flag } = avoid;
  const router = new avoid.Router(avoid.RouterFlag.OrthogonalRouting);
  // With the full margin, boxes on a lattice leave channels of no width, where nudging gives up and wires overlap.
  router.setRoutingParameter(parameter.shapeBufferDistance, margin - 1);
  router.setRoutingParameter(parameter.idealNudgingDistance, pitch);
  router.setRoutingParameter(parameter.segmentPenalty, 5 * pitch);
  router.setRoutingParameter(parameter.crossingPenalty, crossingPenalty * pitch);
  // With this as well it leaves fewer crossings.
  router.setRoutingParameter(parameter.fixedSharedPathPenalty, crossingPenalty * pitch);
  router.setRoutingOption(option.nudgeOrthogonalSegmentsConnectedToShapes, true);
  // This step, on by default, can take tens of times as long as all the rest on these scenes.
  router.setRoutingOption(option.performUnifyingNudgingPreprocessingStep, false);

  const outward = { N: flag.ConnDirUp, E: flag.ConnDirRight, S: flag.ConnDirDown, W: flag.ConnDirLeft };
  const ports = wires.flatMap(({ from, to }) => [from, to]);
  const shapes = new Map(
    boxes.map((box) => {
      const shape = router.addShape(box);
      const own = ports.filter((port) => port.box === box.id);
      for (const [index, side] of SIDES.entries()) {
        const count = own.filter((port) => port.side === side).length;
        const length = index % 2 ? box.height : box.width;
        for (let pin = 1; pin <= count; pin++) {
          const at = Math.round((length * pin) / (count + 1));
          const [x, y] = ({ N: [at, 0], E: [box.width, at], S: [at, box.height], W: [0, at] } as const)[side];
          // A pin with a direction is exclusive.
          shape.addPin({ classId: index + 1, x, y, proportional: false, directions: outward[side] });
        }
      }
      return [box.id, shape];
    }),
  );
  const end = ({ box, side }: (typeof ports)[number]) => ({
    shape: shapes.get(box)!,
    pin: SIDES.indexOf(side) + 1,
  });
  const connectors = wires.map(({ from, to }) => router.addConnector(end(from), end(to)));
  router.processTransaction();
  const drawing: Drawing = connectors.map((connector) =>
    connector.hasValidRoute() ? connector.displayRoute().map(({ x, y }) => [x, y]) : null,
  );
  router.delete();
  return drawing;
}
