import { expect, test } from "vitest";
import { rowsText } from "../../../src/cli/audit/rows-text.ts";

const selected = {
  columns: ["text", "n"],
  rows: [
    ["再說一次", 7],
    ["a".repeat(200), 1200],
  ],
  cut: false,
};

test("wide characters line up, and only the long column is cut", () => {
  expect(rowsText(selected, 16).split("\n")).toEqual([
    "text           n",
    "再說一次       7",
    "aaaaaaaaa…  1200",
    "2 rows",
  ]);
});

test("without a terminal, no text is cut", () => {
  expect(rowsText(selected, Number.POSITIVE_INFINITY)).toContain(`${"a".repeat(200)}  1200`);
});
