import { expect, test } from "vitest";
import { relate } from "../../src/rules/relations.ts";
import { deriveTest } from "../../src/rules/tests/derive-test.ts";

function relation(...rules) {
  const claims = rules.map((rule) => {
    const [text, ...under] = [rule].flat();
    return { id: text, text, under, derived: deriveTest({ text, under }) };
  });
  return relate(claims, () => true)[0]?.kind;
}

test.each([
  ["Never squash commits.", "Always squash commits before merging.", "contradicts"],
  ["Never add comments to exported functions.", "Always write doc comments on exported functions.", "contradicts"],
  ["Keep pull requests reviewable: no `gh pr create --draft`.", "Open PRs with `gh pr create --draft`.", "contradicts"],
  ["Never add redundant comments.", "Add comments to code that is hard to follow.", undefined],
  ["Never push to main.", "Push to a branch, and open a pull request against main.", undefined],
  ["Never use `grep`; use `rg`.", "Search with ripgrep (`rg`) rather than `grep`.", "repeats"],
  [["`uv pip install` | `pip install`", "Do | Don't"], "Use `pip install` for packages.", "contradicts"],
])("%j and %j: %s", (one, other, kind) => {
  expect(relation(one, other)).toBe(kind);
});
