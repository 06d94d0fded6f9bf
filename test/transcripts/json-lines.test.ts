import fc from "fast-check";
import { expect, test } from "vitest";
import { lineSplitter } from "../../src/transcripts/json-lines.ts";

function split(text, chunkBytes, maxBytes) {
  const lines = [];
  const splitter = lineSplitter((line) => lines.push(line?.toString()), maxBytes);
  const bytes = Buffer.from(text);
  for (let start = 0; start < bytes.length; start += chunkBytes)
    splitter.push(bytes.subarray(start, start + chunkBytes));
  splitter.end();
  return lines;
}

test("the lines do not depend on where the chunks end", () => {
  const line = fc.string({ unit: fc.constantFrom("a", "é", "語", "😀", "\u2028", "\r") });
  fc.assert(
    fc.property(fc.array(line), fc.integer({ min: 1, max: 9 }), (lines, chunkBytes) => {
      expect(split(lines.map((text) => `${text}\n`).join(""), chunkBytes)).toEqual(lines);
    }),
  );
});

test.each([3, 1000])("a line over the limit is passed over, in chunks of %i bytes", (chunkBytes) => {
  expect(split(`${"a".repeat(10)}\n${"b".repeat(50)}\nc`, chunkBytes, 10)).toEqual(["a".repeat(10), undefined, "c"]);
});
