import fc from "fast-check";
import { expect, test } from "vitest";
import { terminalSafe, terminalSafeJson } from "../../src/text/terminal-safe.ts";

const hostile = fc.string({
  unit: fc.constantFrom("\x1b", "[", "]", "2J", "8;;", "\x07", "\x9b", "\r", "\u202e", "\0", "a", "\n"),
});
const CONTROL = /[^\P{Cc}\n]|\u202e/u;

test("no control character survives but the newline", () => {
  fc.assert(
    fc.property(hostile, (text) => {
      expect(terminalSafe(text)).not.toMatch(CONTROL);
    }),
  );
});

test("printed JSON has no control character, and parses to the same value", () => {
  fc.assert(
    fc.property(
      hostile,
      (text) => !CONTROL.test(terminalSafeJson(text)) && JSON.parse(terminalSafeJson(text)) === text,
    ),
  );
});
