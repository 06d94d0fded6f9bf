import fc from "fast-check";
import { expect, test } from "vitest";
import { estimateRate } from "../../src/audit/rate.ts";

const open = { list: "prompts" };
const families = (...recurrences) => recurrences.map((count) => ({ opportunities: 20, recurrences: count }));
const width = ({ interval }) => interval.high - interval.low;

test("pushback that sits in one family is less certain than the same amount spread out", () => {
  const [spread, clumped] = [families(3, 3, 3, 3, 3), families(15, 0, 0, 0, 0)].map((one) => estimateRate(one, open));
  expect(clumped.per100).toBe(spread.per100);
  expect(width(clumped)).toBeGreaterThan(2 * width(spread));
});

test("one long family among short ones is not taken for many independent prompts", () => {
  const long = [{ opportunities: 280, recurrences: 56 }, ...Array(2).fill({ opportunities: 10, recurrences: 2 })];
  const many = Array(30).fill({ opportunities: 10, recurrences: 2 });
  expect(width(estimateRate(long, open))).toBeGreaterThan(2 * width(estimateRate(many, open)));
});

test("two families, or a handful of prompts, are too few to tell", () => {
  expect(estimateRate(families(3, 3), open)).toMatchObject({ per100: 15, interval: null });
  expect(estimateRate(Array(9).fill({ opportunities: 2, recurrences: 1 }), open).interval).toBeNull();
  expect(estimateRate([], open)).toMatchObject({ count: 0, per100: null, interval: null });
});

test("the interval holds the rate, also above one per command", () => {
  const family = fc.record({ opportunities: fc.integer({ min: 2, max: 30 }), recurrences: fc.nat(60) });
  fc.assert(
    fc.property(fc.array(family, { minLength: 3 }), (all) => {
      const { per100, interval } = estimateRate(all, open, "command");
      return interval.low <= per100 && per100 <= interval.high;
    }),
  );
});
