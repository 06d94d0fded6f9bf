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
