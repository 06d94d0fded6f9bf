import stringWidth from "string-width";
import { expect, test } from "vitest";
import { fit as fitted, fitWords } from "../../src/text/fit.ts";

test.each([1, 2, 3, 4, 5, 6])("wide characters fit in %i cells", (columns) => {
  expect(stringWidth(fitted("请先运行所有测试", columns))).toBeLessThanOrEqual(columns);
});

test.each([
  ["update the readme of the package", 32, "update the readme of the package"],
  ["update the readme of the package", 31, "update the readme of the…"],
  ["update the readme of the package", 18, "update the readme…"],
  ["compare the two inside `[ a ]` only", 28, "compare the two inside…"],
  ["请先运行所有测试", 7, "请先运…"],
])("%j in %i cells ends on a whole word", (text, columns, shown) => {
  expect(fitWords(text, columns)).toBe(shown);
});
