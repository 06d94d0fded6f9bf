import { expect, test } from "vitest";
import { directivesIn } from "../../src/effect/directives.ts";

test.each([
  "Run tests before committing",
  "Never push to main",
  "Indent the fixtures with tabs.",
  "Use pnpm, not npm",
  "Update the changelog with each release",
  "Nunca subas secretos al repositorio",
  "提交前一定要运行测试",
  "Commit messages must follow conventional commits",
])("%j is a directive", (text) => {
  expect(directivesIn(text)).toEqual([text]);
});

test.each([
  "The server lives in the api folder.",
  "[Product vision](vision.md)",
  "Old notes were archived (finished tickets, launch content)",
  "El cliente está en la carpeta web.",
])("%j is not", (text) => {
  expect(directivesIn(text)).toEqual([]);
});
