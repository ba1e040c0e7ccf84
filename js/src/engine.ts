/** The compiled engine, which is ready once this module has been imported. */

import { inflateSync } from "fflate";
import { initSync } from "../generated/engine.js";
import deflated from "../generated/engine_bg.wasm";

initSync({ module: inflateSync(deflated) });

export * from "../generated/engine.js";
