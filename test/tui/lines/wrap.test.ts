import fc from "fast-check";
import stringWidth from "string-width";
import { expect, test } from "vitest";
import { cell } from "../../../src/tui/lines/span.ts";
import { wrap } from "../../../src/tui/lines/wrap.ts";

const textOf = (spans) => spans.map(({ text }) => text).join("");
const pieces = [
  "word",
  " ",
  "\n",
  "\t",
  "中文",
  "한글",
  "é",
  "e\u0301",
  "👩‍👩‍👧",
  "🇯🇵",
  "\x1b[31m",
  "\u200b",
  "\u202e",
  "a/long/path",
];
const foreign = fc.array(fc.constantFrom(...pieces), { maxLength: 40 }).map((parts) => parts.join(""));
const width = fc.integer({ min: 4, max: 40 });

test("a cell is exactly as wide as asked, and harmless", () => {
  fc.assert(
    fc.property(foreign, width, (text, cells) => {
      const line = textOf(cell([{ text }], cells));
      expect(stringWidth(line)).toBe(cells);
      expect(line).not.toMatch(/[\p{Cc}\u202e\u200b]/u);
    }),
  );
});

test("wrapping fits the width and loses no visible character", () => {
  fc.assert(
    fc.property(foreign, width, (text, cells) => {
      const lines = wrap([{ text }], cells).map(textOf);
      expect(Math.max(0, ...lines.map((line) => stringWidth(line)))).toBeLessThanOrEqual(cells);
      expect(lines.join("").replaceAll(" ", "")).toBe(text.replaceAll("\x1b[31m", "").replace(/[\s\u200b\u202e]/g, ""));
    }),
  );
});

test("a text that is cut ends in an ellipsis", () => {
  expect(wrap([{ text: "one two three four five" }], 9, 2).map(textOf)).toEqual(["one two", "three …"]);
});

test("a figure that can be opened moves whole to the next line", () => {
  const lines = wrap(
    [{ text: "You said this: " }, { text: "3 times in 2 conversations", action: { type: "back" } }],
    30,
  );
  expect(lines.map(textOf)).toEqual(["You said this:", "3 times in 2 conversations"]);
});

test("a line that is too long ends after a whole word, unless that word is most of it", () => {
  const cut = (text) => textOf(cell([{ text }], 24)).trimEnd();
  expect(cut("update the changelog before a release")).toBe("update the changelog…");
  expect(cut("run src/checkout/payment/retry.test.ts")).toBe("run src/checkout/paymen…");
});
