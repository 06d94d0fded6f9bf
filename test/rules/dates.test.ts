import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { packageFile } from "../../src/package-file.ts";
import { addRuleDates, readRuleDates } from "../../src/rules/dates.ts";
import { sandbox } from "../support/sandbox.ts";

test("stored dates of rules are read and added to, and those of a newer toldyou are left alone", () => {
  const { store } = sandbox();
  const file = join(store.state, "rule-dates.json");
  cpSync(packageFile("fixtures/stores/v2/state/rule-dates.json"), file);
  addRuleDates(store, { w3f9c02aa51d7e60: Date.parse("2026-04-01"), other: 5 });
  expect(readRuleDates(store)).toEqual({ w3f9c02aa51d7e60: Date.parse("2026-03-02T10:00Z"), other: 5 });

  writeFileSync(file, '{"version":2}');
  addRuleDates(store, { other: 5 });
  expect(readFileSync(file, "utf8")).toBe('{"version":2}');
});
