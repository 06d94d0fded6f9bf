import { expect, test } from "vitest";
import { settleTimeZone } from "../../src/home/time-zone.ts";

const NOW = new Date("2026-05-01T00:00:00Z");

test.each([
  ["JST-9", "Etc/GMT-9"],
  ["<-03>3", "Etc/GMT+3"],
  ["UTC+3", "Etc/GMT+3"],
  ["UTC0", "UTC"],
  ["", "UTC"],
  ["IST-5:30", expect.stringMatching(/^Asia\/(Calcutta|Kolkata|Colombo)$/)],
  ["CET-1CEST,M3.5.0,M10.5.0/3", "Europe/Berlin"],
  ["PST8PDT,M3.2.0,M11.1.0", "America/Los_Angeles"],
  ["AEST-10AEDT,M10.1.0,M4.1.0/3", "Australia/Sydney"],
  [":Asia/Tokyo", "Asia/Tokyo"],
  ["asia/tokyo", "Asia/Tokyo"],
  ["/usr/share/zoneinfo/Asia/Tokyo", "Asia/Tokyo"],
])("TZ=%s is read as its zone", (TZ, named) => {
  const env = { TZ };
  expect(settleTimeZone(env, NOW)).toBeUndefined();
  expect(env).toEqual({ TZ: named });
});

test.each(["Asia/Tokio", "+09:00", "AAA-1BBB,M1.1.0,M2.1.0"])("TZ=%s is named as unknown", (TZ) => {
  const env = { TZ };
  expect(settleTimeZone(env, NOW)).toContain(`TZ="${TZ}"`);
  expect(env.TZ).toBe("UTC");
});
