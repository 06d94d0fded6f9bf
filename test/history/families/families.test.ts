import { expect, test } from "vitest";
import { joinFamilies } from "../../../src/history/families/families.ts";

const HOUR_MS = 3_600_000;

function join(...given) {
  const sessions = given.map(({ hour, ...facts }, index) => ({
    ...{ id: `s${index}`, project: "shop", mode: "interactive", opening: "", aliases: [], pullRequests: [], plans: [] },
    ...{ startedMs: (hour ?? index) * HOUR_MS, endedMs: (hour ?? index) * HOUR_MS, ...facts },
  }));
  const { familyOf, links } = joinFamilies(sessions, []);
  return { count: new Set(familyOf.values()).size, reasons: links.map(({ reason }) => reason) };
}

test.each([
  ["branch", { branch: "fix/login" }, { branch: "fix/login" }],
  [
    "pull request",
    { pullRequests: ["https://example.com/acme/shop/pull/12"] },
    { opening: "Address the review on PR #12" },
  ],
  ["ticket", { opening: "Start on SHOP-142" }, { opening: "Finish SHOP-142 please" }],
  ["plan", { plans: ["p"] }, { plans: ["p"] }],
  ["fork", { aliases: ["segment"] }, { parent: { id: "segment", reason: "fork" } }],
])("two sessions are joined by %s", (reason, one, other) => {
  expect(join(one, other)).toEqual({ count: 1, reasons: [reason] });
});

test.each([
  ["the default branch", { branch: "main" }, { branch: "main" }],
  ["a branch after a long pause", { branch: "fix" }, { branch: "fix", hour: 100 }],
  ["a branch name in two projects", { branch: "fix" }, { branch: "fix", project: "other" }],
  ["a standard's name", { opening: "Use SHA-256" }, { opening: "Why SHA-256?" }],
  ["one of several tickets", { opening: "Triage AB-11 and AB-12" }, { opening: "Fix AB-12" }],
])("%s joins nothing", (_, one, other) => expect(join(one, other).count).toBe(2));

test("a long-lived branch does not swallow a project", () => {
  expect(join(...Array.from({ length: 30 }, (_, day) => ({ branch: "rewrite", hour: day * 24 }))).count).toBe(30);
});

test("the children of a parent that is gone are one family", () => {
  const child = { parent: { id: "gone", reason: "subagent" } };
  expect(join(child, child, {}).count).toBe(2);
});

test("an issue named by its number is a ticket, and an item of a list is not", () => {
  expect(join({ opening: "Fix issue #412" }, { opening: "Back to issue #412" }).reasons).toEqual(["ticket"]);
  expect(join({ opening: "Fix issue #1 of your list" }, { opening: "Start with issue #1" }).count).toBe(2);
});
