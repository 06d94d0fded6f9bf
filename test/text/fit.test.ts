import stringWidth from "string-width";
import { expect, test } from "vitest";
import { fit as fitted } from "../../src/text/fit.ts";

test.each([1, 2, 3, 4, 5, 6])("wide characters fit in %i cells", (columns) => {
  expect(stringWidth(fitted("请先运行所有测试", columns))).toBeLessThanOrEqual(columns);
});
