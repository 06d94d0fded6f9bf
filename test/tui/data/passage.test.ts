import { expect, test } from "vitest";
import { passageAbout } from "../../../src/tui/data/passage.ts";

test.each([
  ["Update the changelog", "Fix the build. Then update the changelog, please", "…Then update the changelog, please"],
  ["Update the changelog", "Updating changelogs matters. So do it", "Updating changelogs matters. So do it"],
  ["Update the changelog", "Nothing alike, at all", "Nothing alike, at all"],
  ["先运行测试", "按钮的颜色不对，记得先运行测试", "…记得先运行测试"],
  ["Update the changelog", "", ""],
])("about %j, %j is shown as %j", (topic, prompt, shown) => {
  expect(passageAbout(topic, prompt)).toBe(shown);
});
