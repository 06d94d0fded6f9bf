// A hook starts on every tool call, so it has bundles of its own: a small entry, the code that replies, and the
// compiler of the index, which brings zod and is loaded only when the index is stale.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";

/** @type {import("esbuild").Plugin} */
const compilerApart = {
  name: "compiler-apart",
  setup({ onResolve }) {
    onResolve({ filter: /^\.\/compile-index\.ts$/ }, () => ({ path: "./hook-compile.cjs", external: true }));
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

export async function buildHooks() {
  const [entry, compiler, responder] = await Promise.all([
    build({ ...COMMON_JS, entryPoints: ["src/hooks/main.ts"], outfile: "dist/hook.cjs" }),
    build({ ...COMMON_JS, entryPoints: ["src/hooks/compiled/compile-index.ts"], outfile: "dist/hook-compile.cjs" }),
    build({ ...COMMON_JS, entryPoints: ["src/hooks/respond.ts"], write: false }),
    build({ entryPoints: ["src/hooks/pi-extension.ts"], outdir: "dist", target: "node20.19", logLevel: "warning" }),
  ]);
  const code = asciiOnly(responder.outputFiles[0]?.text ?? "");
  writeFileSync("dist/hook-respond.js", `(function (module, require) {${code}})`);
  const inputs = [entry, compiler, responder].flatMap(({ metafile }) => Object.keys(metafile.inputs));
  writeFileSync("dist/THIRD-PARTY-NOTICES.txt", licenceNotices(inputs));
}

/**
 * One curly quote would make V8 decode the whole file, and hold it at two bytes a character.
 * @param {string} code
 */
function asciiOnly(code) {
  return code.replace(/[\u0080-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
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
