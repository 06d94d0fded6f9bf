import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { packageFile } from "../src/package-file.ts";

const SOURCE = packageFile("src");
const LAYERS = Array.from(
  readFileSync(packageFile("docs/architecture.md"), "utf8").matchAll(/^\| `(\w+)\/` \|/gm),
  ([, name]) => name,
);

const imports = new Map(
  readdirSync(SOURCE, { recursive: true })
    .filter((file) => /\.tsx?$/.test(file))
    .map((file) => {
      const found = readFileSync(join(SOURCE, file), "utf8").matchAll(/(?:from |import\()"(\.[^"]+)"/g);
      return [file, Array.from(found, ([, target]) => join(dirname(file), target))];
    }),
);
const layerOf = (file) => LAYERS.indexOf(file.split("/")[0]);

test("every folder is on the architecture page, and imports only from those above it", () => {
  expect([...imports.keys()].filter((file) => layerOf(file) < 0)).toEqual(["package-file.ts"]);
  const downward = [...imports].flatMap(([file, targets]) =>
    targets.filter((target) => layerOf(target) > layerOf(file)).map((target) => `${file} → ${target}`),
  );
  expect(downward).toEqual([]);
});

test("the hooks never reach the history", () => {
  const reached = new Set([...imports.keys()].filter((file) => file.startsWith("hooks/")));
  for (const file of reached) for (const target of imports.get(file) ?? []) reached.add(target);
  expect([...reached].filter((file) => file.startsWith("history/"))).toEqual([]);
});
