import { appendFileSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { dropDeliveries, readDeliveries } from "../../src/lessons/deliveries.ts";
import { deliveryFolder, logDeliveries } from "../../src/lessons/delivery-log.ts";
import { sandbox } from "../support/sandbox.ts";

const delivery = (minute, fields = {}) => ({
  at: new Date(Date.UTC(2026, 0, 1, 0, minute)).toISOString(),
  lesson: "a1",
  on: "call",
  denied: false,
  agent: "codex",
  session: "s1",
  projects: ["shop"],
  ...fields,
});
const current = (store) => join(deliveryFolder(store), "current.jsonl");

test("deliveries are read back oldest first, and a torn line costs only itself", () => {
  const { store } = sandbox();
  expect(readDeliveries(store)).toEqual([]);
  logDeliveries(store, [delivery(2)]);
  appendFileSync(current(store), '\n{"v":1,"at":"20');
  logDeliveries(store, [delivery(1)]);
  expect(readDeliveries(store)).toEqual([delivery(1), delivery(2)]);
  expect(statSync(current(store)).mode & 0o777).toBe(0o600);
});

test("a full log loses its oldest deliveries", () => {
  const { store } = sandbox();
  for (let minute = 0; minute < 12; minute++)
    logDeliveries(store, [delivery(minute, { session: "s".repeat(2 ** 20) })]);
  expect(readdirSync(deliveryFolder(store))).toHaveLength(8);
  expect(readDeliveries(store)[0].at).toBe(delivery(4).at);
});

test("dropped deliveries leave the bytes of the log", () => {
  const { store } = sandbox();
  logDeliveries(store, [delivery(1, { projects: ["merger"] }), delivery(2)]);
  dropDeliveries(store, ({ projects }) => projects.includes("merger"));
  expect(readDeliveries(store)).toEqual([delivery(2)]);
  expect(readFileSync(current(store), "utf8")).not.toContain("merger");
});

test("a log from a newer release is refused untouched", () => {
  const { store } = sandbox();
  logDeliveries(store, [delivery(1)]);
  appendFileSync(current(store), '\n{"v":2}');
  expect(() => dropDeliveries(store, () => true)).toThrow(/newer toldyou/);
  expect(readFileSync(current(store), "utf8")).toContain('"v":2');
});
