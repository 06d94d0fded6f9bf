import { expect, test } from "vitest";
import { sparkline } from "../../../src/reports/terminal/sparkline.ts";

test("a sparkline rises from zero, and keeps a gap apart from a zero", () => {
  expect(sparkline([0, 10, null, 70])).toBe("▁▂·█");
  expect(sparkline([0, 0])).toBe("▁▁");
});
