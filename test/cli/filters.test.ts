import { afterEach, expect, test } from "vitest";
import { parseFilter } from "../../src/cli/filters.ts";

const NOW = new Date("2026-03-31T12:00:00Z");

afterEach(() => {
  process.env.TZ = "UTC";
});

test("days are local, and --until includes its day", () => {
  process.env.TZ = "Asia/Tokyo";
  expect(parseFilter({ since: "2026-03-02", until: "2026-03-02" }, NOW)).toMatchObject({
    since: "2026-03-01T15:00:00.000Z",
    until: "2026-03-02T15:00:00.000Z",
  });
});

test("a span counts back from now", () =>
  expect(parseFilter({ since: "2w" }, NOW).since).toBe("2026-03-17T12:00:00.000Z"));

test.each(["01/02/2026", "2026-02-30", "soon", "", "20"])("%j is refused with an example", (since) => {
  expect(() => parseFilter({ since }, NOW)).toThrow(/like 2026-03-01/);
});

test.each([
  ["2026-03-01T14:30+2", "2026-03-01T12:30:00.000Z"],
  ["2026-03-01 14:30 -0530", "2026-03-01T20:00:00.000Z"],
  ["2026-03-01T9:05:30.5 UTC+5:30", "2026-03-01T03:35:30.500Z"],
  ["2026-03-01t14:30z", "2026-03-01T14:30:00.000Z"],
])("%s is read with its offset", (since, time) => expect(parseFilter({ since }, new Date()).since).toBe(time));

test.each(["14:30+", "14:30+25", "14:30+2h", "14:30+530", "14:30Zulu", "14:30-CET", "14.30", "2:30pm", "14:30+02:75"])(
  "the time %s is refused",
  (time) => expect(() => parseFilter({ since: `2026-03-01T${time}` }, new Date())).toThrow(/cannot read the date/),
);
