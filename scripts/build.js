// Builds dist/. Libraries are bundled, since loading their hundreds of files took longer than most commands do. Only
// the packages under "dependencies" stay apart: the native database, and those that load on demand.
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { build } from "esbuild";
import { buildHooks } from "./build-hooks.js";
import { licenceNotices } from "./licence-notices.js";

const { dependencies } = JSON.parse(readFileSync("package.json", "utf8"));

/** @type {import("esbuild").Plugin} */
const versionsAlone = {
  name: "versions-alone",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^\.\/weights\// }, ({ importer, path, resolveDir }) =>
      basename(importer) === "versions.ts" ? { path: join(resolveDir, path), namespace: "version" } : undefined,
    );
    onLoad({ filter: /./, namespace: "version" }, ({ path }) => ({
      contents: JSON.stringify({ version: JSON.parse(readFileSync(path, "utf8")).version }),
      loader: "json",
    }));
  },
};

rmSync("dist", { recursive: true, force: true });
const [{ metafile }, hookInputs] = await Promise.all([
  build({
    entryPoints: {
      cli: "src/cli/program/main.ts",
      "read-worker": "src/signals/read-worker.ts",
      "tui-worker": "src/tui/data/worker.ts",
    },
    outdir: "dist",
    bundle: true,
    minifyWhitespace: true,
    splitting: true,
    format: "esm",
    platform: "node",
    target: "node20.19",
    external: Object.keys(dependencies),
    mainFields: ["module", "main"],
    // Bundled CommonJS libraries need these.
    banner: {
      js: 'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url), __filename = import.meta.filename;',
    },
    plugins: [versionsAlone],
    metafile: true,
    logLevel: "warning",
  }),
  buildHooks(),
]);
writeFileSync("dist/THIRD-PARTY-NOTICES.txt", licenceNotices([...Object.keys(metafile.inputs), ...hookInputs]));
