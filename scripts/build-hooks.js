// A hook starts on every tool call, so it has bundles of its own: a small entry, the code that replies, and three
// compilers that are loaded only when their results are stale: of the index (zod), of instruction files (mdast), and of
// a team's lessons (intake).
import { writeFileSync } from "node:fs";
import { build } from "esbuild";

/** @type {import("esbuild").Plugin} */
const compilerApart = {
  name: "compiler-apart",
  setup({ onResolve }) {
    onResolve({ filter: /^\.\/compile-index\.ts$/ }, () => ({ path: "./hook-compile.cjs", external: true }));
    onResolve({ filter: /^\.\/compile-team\.ts$/ }, () => ({ path: "./hook-team.cjs", external: true }));
    onResolve({ filter: /^\.\/compile-stated\.ts$/ }, () => ({ path: "./hook-stated.cjs", external: true }));
  },
};

/** @satisfies {import("esbuild").BuildOptions} */
const COMMON_JS = {
  bundle: true,
  format: "cjs",
  platform: "node",
  target: "node20.19",
  // The CommonJS form of jsonc-parser hides its own imports from a bundler.
  mainFields: ["module", "main"],
  // Without templates, only regular expressions can hold characters beyond ASCII.
  supported: { "dynamic-import": false, "template-literal": false },
  plugins: [compilerApart],
  minify: true,
  metafile: true,
  logLevel: "warning",
};

/** Returns the files that went into the bundles. */
export async function buildHooks() {
  const [entry, compiler, stated, team, responder] = await Promise.all([
    build({ ...COMMON_JS, entryPoints: ["src/hooks/main.ts"], outfile: "dist/hook.cjs" }),
    build({ ...COMMON_JS, entryPoints: ["src/hooks/compiled/compile-index.ts"], outfile: "dist/hook-compile.cjs" }),
    build({ ...COMMON_JS, entryPoints: ["src/hooks/compiled/compile-stated.ts"], outfile: "dist/hook-stated.cjs" }),
    build({ ...COMMON_JS, entryPoints: ["src/hooks/compiled/compile-team.ts"], outfile: "dist/hook-team.cjs" }),
    build({ ...COMMON_JS, entryPoints: ["src/hooks/respond.ts"], write: false }),
    build({
      entryPoints: ["src/hooks/pi-extension.ts", "src/hooks/opencode-plugin.ts"],
      outdir: "dist",
      bundle: true,
      format: "esm",
      platform: "node",
      target: "node20.19",
      logLevel: "warning",
    }),
  ]);
  const code = asciiOnly(responder.outputFiles[0]?.text ?? "");
  writeFileSync("dist/hook-respond.js", `(function (module, require) {${code}})`);
  return [entry, compiler, stated, team, responder].flatMap(({ metafile }) => Object.keys(metafile.inputs));
}

/**
 * One curly quote would make V8 decode the whole file, and hold it at two bytes a character.
 * @param {string} code
 */
function asciiOnly(code) {
  return code.replace(/[\u0080-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}
