/** Finds a Rust that can build WebAssembly, and installs one if need be. */

import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

export const TARGET = "wasm32-unknown-unknown";
/** conda-forge's compiler and its standard library must be of one version. */
const CONDA_RUST = "1.96.0";

function hasTarget(env: NodeJS.ProcessEnv): boolean {
  const asked = spawnSync("rustc", ["--print", "target-libdir", "--target", TARGET], { env });
  return asked.status === 0 && existsSync(asked.stdout.toString().trim());
}

/** The environment to run Cargo in. A toolchain from conda-forge is kept in `folder`. */
export function toolchain(folder: string): NodeJS.ProcessEnv {
  const path = [join(folder, "bin"), process.env.PATH].join(delimiter);
  const own = process.env;
  const conda = { ...own, PATH: path };
  const ready = () => [own, conda].find(hasTarget);
  const packages = [`rust=${CONDA_RUST}`, `rust-std-${TARGET}=${CONDA_RUST}`];
  const installers: [string, string[]][] = [
    ["rustup", ["target", "add", TARGET]],
    ["micromamba", ["create", "--yes", "--quiet", "--prefix", folder, "-c", "conda-forge", ...packages]],
  ];
  let found = ready();
  const failures: string[] = [];
  for (const [program, args] of installers) {
    if (found) break;
    console.error(`Installing Rust's target ${TARGET} with ${program}`);
    const { error, stderr } = spawnSync(program, args);
    failures.push(`${program}: ${error?.message ?? stderr.toString().trim()}`);
    found = ready();
  }
  if (found) return found;
  throw new Error(`Building rookpath needs Rust with the target ${TARGET}.\n${failures.join("\n")}`);
}
