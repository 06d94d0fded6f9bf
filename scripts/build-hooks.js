// A hook starts on every tool call, and its time grows with the code that it reads. So it has bundles of its own: a
// small entry, the code that replies, and parts that are loaded only when they are needed.
import { mkdirSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

/** They run only when their results are stale: the index (zod), instruction files (mdast), a team's lessons (intake). */
const COMPILERS = {
  "./hook-compile.cjs": "./src/hooks/compiled/compile-index.ts",
  "./hook-stated.cjs": "./src/hooks/compiled/compile-stated.ts",
  "./hook-team.cjs": "./src/hooks/compiled/compile-team.ts",
};

/** These run often, so src/hooks/with-bundle.ts loads them and keeps their bytecode. */
const CACHED = {
  "./hook-respond.js": "./src/hooks/respond.ts",
  "./hook-call-guards.js": "./src/hooks/run-guards.ts",
  "./hook-prompt-guards.js": "./src/hooks/prompt-guards.ts",
  "./hook-parser.js": "unbash",
};

/** @type {import("esbuild").Plugin} */
const partsApart = {
  name: "parts-apart",
  setup({ onResolve }) {
    onResolve({ filter: /^\.\/[\w-]+\.ts$/ }, ({ path, kind }) => {
      const part = Object.entries({ ...COMPILERS, ...CACHED }).find(([, source]) => source.endsWith(path.slice(1)));
      return part && kind === "dynamic-import" ? { path: part[0], external: true } : undefined;
    });
  },
};

/** Most command lines are read without the shell parser. @type {import("esbuild").Plugin} */
const parserApart = {
  name: "parser-apart",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^unbash$/ }, ({ path, kind }) =>
      kind === "entry-point" ? undefined : { path, namespace: "apart" },
    );
    onResolve({ filter: /./, namespace: "apart" }, ({ path }) => ({ path, external: true }));
    onLoad({ filter: /./, namespace: "apart" }, () => ({
      contents: ["parse", "forEachChild"]
        .map((name) => `export const ${name} = (...given) => require("./hook-parser.js").${name}(...given);`)
        .join(""),
    }));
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
  plugins: [partsApart],
  minify: true,
  metafile: true,
  logLevel: "warning",
};

/** Returns the files that went into the bundles. */
export async function buildHooks() {
  const plain = Object.entries({ "./hook.cjs": "./src/hooks/main.ts", ...COMPILERS }).map(([name, source]) =>
    build({ ...COMMON_JS, entryPoints: [source], outfile: `dist/${name}` }),
  );
  const wrapped = Object.entries(CACHED).map(async ([name, source]) => {
    const plugins = [partsApart, parserApart];
    const result = await build({ ...COMMON_JS, entryPoints: [source], plugins, write: false });
    mkdirSync("dist", { recursive: true });
    writeFileSync(`dist/${name}`, `(function (module, require) {${asciiOnly(result.outputFiles[0]?.text ?? "")}})`);
    return result;
  });
  const [bundles] = await Promise.all([
    Promise.all([...plain, ...wrapped]),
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
  return bundles.flatMap(({ metafile }) => Object.keys(metafile.inputs));
}

/**
 * One curly quote would make V8 decode the whole file, and hold it at two bytes a character.
 * @param {string} code
 */
function asciiOnly(code) {
  return code.replace(/[\u0080-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}
