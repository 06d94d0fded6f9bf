import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { packageFile } from "../src/package-file.ts";

const docs = readdirSync(packageFile("docs")).filter((name) => name.endsWith(".md"));
const pages = ["README.md", "CHANGELOG.md", ...docs.map((name) => `docs/${name}`)];
const textOf = (page) => readFileSync(packageFile(page), "utf8");
const anchorOf = (heading) =>
  heading
    .toLowerCase()
    .replace(/[^\w -]/g, "")
    .replaceAll(" ", "-");
const anchorsIn = (page) => Array.from(textOf(page).matchAll(/^#+ (.+)/gm), ([, heading]) => anchorOf(heading));

test("every link in the manual leads to a file, and to a heading in it", () => {
  const broken = pages.flatMap((page) =>
    Array.from(textOf(page).matchAll(/\]\((?!https?:)([^)#\s]*)(?:#([^)\s]+))?\)/g)).flatMap(([link, path, anchor]) => {
      const target = path ? join(dirname(page), path) : page;
      const found = existsSync(packageFile(target)) && (!anchor || anchorsIn(target).includes(anchor));
      return found ? [] : `${page}: ${link}`;
    }),
  );
  expect(broken).toEqual([]);
});

test("the README links to every page", () => {
  expect(docs.filter((name) => !textOf("README.md").includes(`(docs/${name}`))).toEqual([]);
});
