// A hook starts on every tool call, and pays for each byte that Node parses. So what only some events need goes into
// bundles of its own: every `import()` of a source file becomes a `require` of that file's bundle.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { build } from "esbuild";

const LOADED_ON_DEMAND = [
  "src/hooks/compiled/compile-index.ts",
  "src/hooks/matching-prompt.ts",
  "src/hooks/run-guards.ts",
  "src/lessons/stated.ts",
];

/** @param {string} source */
const bundleName = (source) => `hook-${basename(source, ".ts")}`;

/** @type {import("esbuild").Plugin} */
const separateBundles = {
  name: "separate-bundles",
  setup({ onResolve }) {
    onResolve({ filter: /\.ts$/ }, ({ kind, path }) => {
      if (kind !== "dynamic-import") return undefined;
      if (LOADED_ON_DEMAND.map(bundleName).includes(bundleName(path))) {
        return { path: `./${bundleName(path)}.cjs`, external: true };
      }
      return { errors: [{ text: `Add ${path} to LOADED_ON_DEMAND.` }] };
    });
  },
};

export async function buildHooks() {
  const [{ metafile }] = await Promise.all([
    build({
      entryPoints: [
        { in: "src/hooks/main.ts", out: "hook" },
        ...LOADED_ON_DEMAND.map((source) => ({ in: source, out: bundleName(source) })),
      ],
      outdir: "dist",
      outExtension: { ".js": ".cjs" },
      bundle: true,
      format: "cjs",
      platform: "node",
      target: "node20.19",
      // The CommonJS form of jsonc-parser hides its own imports from a bundler.
      mainFields: ["module", "main"],
      supported: { "dynamic-import": false },
      plugins: [separateBundles],
      metafile: true,
      logLevel: "warning",
    }),
    build({ entryPoints: ["src/hooks/pi-extension.ts"], outdir: "dist", target: "node20.19", logLevel: "warning" }),
  ]);
  writeFileSync("dist/THIRD-PARTY-NOTICES.txt", licenceNotices(Object.keys(metafile.inputs)));
}

/** @param {string[]} inputs */
function licenceNotices(inputs) {
  const folders = new Set(inputs.flatMap((input) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input) ?? []));
  const notices = [...folders].sort().map((folder) => {
    const { name, version } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
    const whole = readFileSync(join(folder, file ?? "README.md"), "utf8");
    const text = file ? whole : /^[# ]*Licen[cs]e.*/ims.exec(whole)?.[0];
    if (!text) throw new Error(`${name} has no licence text to ship.`);
    return `${name} ${version}\n\n${text.trim()}\n`;
  });
  return ["The hook bundles in this folder contain code from these packages.\n", ...notices].join(
    `\n${"-".repeat(80)}\n\n`,
  );
}
