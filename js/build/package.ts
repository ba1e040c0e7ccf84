/** Builds the npm package into `js/dist`: two WebAssembly modules, their glue, and the TypeScript around them. */

import { execFileSync, execSync } from "node:child_process";
import { readFileSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { deflateRawSync } from "node:zlib";
import { build, type Plugin } from "esbuild";
import { TARGET, toolchain } from "./toolchain.js";

process.chdir(fileURLToPath(new URL("../..", import.meta.url)));
/** Apart from the native builds, since the compiler may be another. */
const TARGET_DIR = "target/wasm";
const env = toolchain(join(process.cwd(), "target/wasm-toolchain"));

function cargo(command: string, args: string[], extra: NodeJS.ProcessEnv = {}): void {
  const all = [command, "--locked", "--target-dir", TARGET_DIR, ...args];
  // npm reads what a script prints, when it packs with `--json`.
  execFileSync("cargo", all, {
    env: { ...env, ...extra },
    stdio: ["ignore", process.stderr, process.stderr],
  });
}

/** `feature` is one of the crate `rookpath-js`. */
function compile(feature: string): void {
  const profile = `wasm-${feature}`;
  const cargoHome = env.CARGO_HOME ?? join(homedir(), ".cargo");
  const flags = ["-Ctarget-feature=+simd128", `--remap-path-prefix=${cargoHome}=`];
  const args = ["--package", "rookpath-js", "--features", feature, "--profile", profile, "--target", TARGET];
  cargo("build", args, { CARGO_ENCODED_RUSTFLAGS: flags.join("\x1f") });
  const module = join(TARGET_DIR, TARGET, profile, "rookpath_js.wasm");
  // The generator runs for a second, and optimising it would take minutes.
  const quick = { CARGO_PROFILE_DEV_OPT_LEVEL: "0" };
  cargo("run", ["--quiet", "--package", "rookpath-bindgen", module, "js/generated", feature], quick);
}

/** Puts a module into the script, deflated, so that there is no file to fetch and nothing to await. */
const embedModules: Plugin = {
  name: "embed-modules",
  setup(bundler) {
    bundler.onLoad({ filter: /\.wasm$/ }, ({ path }) => ({
      contents: deflateRawSync(readFileSync(path), { level: 9 }),
      loader: "binary",
    }));
  },
};

compile("engine");
compile("files");
rmSync("js/dist", { recursive: true, force: true });
const inflater = readFileSync("node_modules/fflate/LICENSE", "utf8");
await build({
  entryPoints: ["js/src/index.ts", "js/src/files.ts"],
  outdir: "js/dist",
  bundle: true,
  splitting: true,
  chunkNames: "core",
  format: "esm",
  target: "es2022",
  plugins: [embedModules],
  banner: { js: `/*! Includes fflate.\n${inflater}*/` },
  logLevel: "warning",
});
execSync("tsc --project js --noEmit false --emitDeclarationOnly", {
  stdio: ["ignore", process.stderr, process.stderr],
});
