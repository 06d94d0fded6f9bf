// Builds dist/. Worker threads need built JavaScript on Node 20, and the hook needs a small bundle of its own.
import { rmSync } from "node:fs";
import { build } from "esbuild";
import { buildHooks } from "./build-hooks.js";

rmSync("dist", { recursive: true, force: true });
await Promise.all([
  build({
    entryPoints: {
      cli: "src/cli/main.ts",
      "read-worker": "src/transcripts/read-worker.ts",
      "tui-worker": "src/tui/data/worker.ts",
    },
    outdir: "dist",
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    target: "node20.19",
    packages: "external",
    logLevel: "warning",
  }),
  buildHooks(),
]);
