import { build } from "esbuild";

export async function buildHooks() {
  await build({
    entryPoints: { hook: "src/hooks/main.ts" },
    outdir: "dist",
    outExtension: { ".js": ".cjs" },
    bundle: true,
    format: "cjs",
    platform: "node",
    target: "node20.19",
    logLevel: "warning",
  });
}
