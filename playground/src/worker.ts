/** The only place where rookpath runs, so that no search can freeze the page. */

import { routeDiagram } from "rookpath";
import { readFiles, readText } from "./routes/reading";
import { findField, findRoute, findTradeoffs } from "./routes/solving";
import type { Diagram } from "./scene";
import { timed } from "./timing";

function layWires(diagram: Diagram) {
  const [wires, milliseconds] = timed(() => routeDiagram(diagram));
  return { wires, milliseconds };
}

const JOBS = { findRoute, findTradeoffs, findField, layWires, readText, readFiles };

export type Jobs = typeof JOBS;
export type Reply = { began: true } | { result: unknown } | { error: string };

/** A request has only the parts that differ from the last, since a floor may be large. */
let request = {};

addEventListener(
  "message",
  async ({ data: { job, changes } }: MessageEvent<{ job: keyof Jobs; changes: object }>) => {
    const reply = (message: Reply) => postMessage(message);
    reply({ began: true });
    request = { ...request, ...changes };
    try {
      reply({ result: await JOBS[job](request as never) });
    } catch (error) {
      reply({ error: error instanceof Error ? error.message : String(error) });
    }
  },
);
