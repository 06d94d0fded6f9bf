import { describe, expect, test } from "vitest";
import { judge } from "../../src/effect/verdict.ts";
import { MOODS, verdictShares } from "./simulate.ts";

/** One family for each digit: that many recurrences in nine opportunities. */
const families = (digits) => Array.from(digits, (digit) => ({ opportunities: 9, recurrences: Number(digit) }));
const verdict = (before, after) => judge(families(before), families(after)).verdict;

describe.each(Object.keys(MOODS))("in %s simulated histories", (mood) => {
  test.each([
    { rate: 0.02, before: 5, after: 60, burst: 2 },
    { rate: 0.15, before: 20, after: 20, burst: 3 },
    { rate: 0.3, before: 20, after: 20, burst: 3 },
    { rate: 0.15, before: 60, after: 60, burst: 3 },
  ])("a lesson with no effect is called working at most 1 time in 10: %o", (history) => {
    expect(verdictShares({ ...history, mood, removed: 0 }).working).toBeLessThanOrEqual(0.1);
  });

  test("a lesson that removes four fifths of a frequent mistake is called working at least 8 times in 10", () => {
    const history = { rate: 0.15, before: 80, after: 80, burst: 3 };
    expect(verdictShares({ ...history, mood, removed: 0.8 }).working).toBeGreaterThanOrEqual(0.8);
  });
});

test("calm after a burst is not credited to the lesson, but calm after steady trouble is", () => {
  expect(verdict("000000000000000000004545", "0".repeat(24))).toBe("too early");
  expect(verdict("101101110111011011101111", "0".repeat(24))).toBe("working");
});

test("a lone burst is outweighed by a calm nine times as long as all that came before", () => {
  const { verdict: early, reason } = judge(families("00044"), families("0".repeat(44)));
  expect([early, reason]).toEqual(["too early", expect.stringContaining("about 405 chances")]);
  expect(verdict("00044", "0".repeat(45))).toBe("working");
});

test("a mistake in six families of ten is working once it stops, and ignored if it goes on", () => {
  expect(verdict("1011010101", "0".repeat(20))).toBe("working");
  expect(verdict("1011010101", "1011010101".repeat(2))).toBe("ignored");
});

test("many recurrences in one family weigh less than as many spread over families", () => {
  expect(verdict("000900000000011", "0".repeat(15))).toBe("too early");
  expect(verdict("110110110110111", "0".repeat(15))).toBe("working");
});

test("a rule is ignored when it recurs in two families, never in one", () => {
  expect(verdict("10101", "0900")).toBe("too early");
  expect(verdict("10101", "1201")).toBe("ignored");
  expect(verdict("", "101")).toBe("ignored");
});

test("with no opportunity there is no rate", () => {
  expect(judge(families("11"), [])).toMatchObject({ verdict: "no opportunity", after: { rate: null }, ratio: null });
});

test("a rate's interval is the score interval of its count", () => {
  const { rate, interval } = judge([], families("1111")).after;
  expect([rate, interval.low, interval.high].map((share) => (36 * share).toFixed(2))).toEqual(["4.00", "1.80", "8.91"]);
});
