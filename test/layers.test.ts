import { readdirSync, readFileSync } from "node:fs";
import { build } from "esbuild";
import { expect, test } from "vitest";
import { packageFile } from "../src/package-file.ts";

const LAYERS = Array.from(
  readFileSync(packageFile("docs/architecture.md"), "utf8").matchAll(/^\| `(\w+)\/` \|/gm),
  ([, name]) => name,
);

const files = readdirSync(packageFile("src"), { recursive: true }).filter((file) => /(?<!\.d)\.tsx?$/.test(file));
const { metafile } = await build({
  absWorkingDir: packageFile("src"),
  entryPoints: files,
  ...{ bundle: true, write: false, metafile: true, outdir: "unused", format: "esm", platform: "node" },
  plugins: [
    {
      name: "each-file-alone",
      setup({ onResolve, onLoad }) {
        onResolve({ filter: /./ }, ({ kind, path, resolveDir }) =>
          kind === "entry-point"
            ? undefined
            : { path: new URL(path, `file://${resolveDir}/`).pathname, external: true },
        );
        // An import of types ties two folders together too, and esbuild would drop it.
        onLoad({ filter: /\.tsx?$/ }, ({ path }) => ({
          contents: readFileSync(path, "utf8").replace(/^(?:import|export) type [^;=]*? from (".*");/gm, "import $1;"),
          loader: path.endsWith("x") ? "tsx" : "ts",
        }));
      },
    },
  ],
  tsconfigRaw: { compilerOptions: { verbatimModuleSyntax: true } },
});

const prefix = `${packageFile("src")}/`;
const imports = new Map(
  Object.entries(metafile.inputs).map(([file, input]) => [
    file,
    input.imports.filter(({ path }) => /\.(?:tsx?|json)$/.test(path)).map(({ path }) => path.replace(prefix, "")),
  ]),
);
const edges = [...imports].flatMap(([file, targets]) => targets.map((target) => [file, target]));

/** All that can be reached from `start` in one step or more. */
function reachedFrom(start, next) {
  const reached = new Set(start.flatMap(next));
  for (const one of reached) for (const other of next(one)) reached.add(other);
  return reached;
}

test("every folder is on the architecture page, and imports only from those above it", () => {
  const layerOf = (file) => LAYERS.indexOf(file.split("/")[0]);
  expect(edges).toContainEqual(["history/load.ts", "history/history.ts"]);
  expect([...imports.keys()].filter((file) => layerOf(file) < 0)).toEqual(["package-file.ts"]);
  expect(edges.filter(([file, target]) => layerOf(target) > layerOf(file))).toEqual([]);
});

test("no two folders import each other, at any depth or by any detour", () => {
  // An import is seen where the two paths part: between two sub-folders, or a sub-folder and the files beside it.
  const steps = edges.flatMap((edge) => {
    const [from, to] = edge.map((file) => [...file.split("/").slice(0, -1), "*"]);
    const depth = from.findIndex((name, index) => name !== to[index]);
    const [one, other] = [from, to].map((names) => names.slice(0, depth + 1).join("/"));
    return depth < 0 ? [] : { one, other, edge };
  });
  const byFolder = new Map(steps.map(({ one }) => [one, new Set()]));
  for (const { one, other } of steps) byFolder.get(one).add(other);
  const next = (folder) => [...(byFolder.get(folder) ?? [])];
  const circling = steps.filter(({ one, other }) => reachedFrom([other], next).has(one));
  expect(circling.map(({ edge }) => edge.join(" → ")).sort()).toEqual([]);
});

test("the hooks' bundles hold nothing of the history", () => {
  const hooks = [...imports.keys()].filter((file) => file.startsWith("hooks/"));
  const reached = [...reachedFrom(hooks, (file) => imports.get(file) ?? [])];
  expect(reached).toContain("policy/deliver.ts");
  expect(reached.filter((file) => file.startsWith("history/"))).toEqual([]);
});
