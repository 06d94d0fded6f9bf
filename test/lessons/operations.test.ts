import { expect, test } from "vitest";
import { readDecisions } from "../../src/lessons/journal.ts";
import * as operations from "../../src/lessons/operations.ts";
import { lessonHistory } from "../../src/lessons/versions.ts";
import { sandbox } from "../support/sandbox.ts";
import { CHANGELOG, STAT } from "./sample.ts";

const basis = { candidate: "c1", kind: "mistake", summary: "no --stat", signature: "unknown flag", moments: ["m1"] };

function withLesson() {
  const { store, host } = sandbox();
  const entry = operations.acceptLesson(store, STAT, { origin: "mined", basis }, host);
  return { store, host, entry, id: entry.lesson, current: () => readDecisions(store).lessons[0] };
}

test("an edit changes the given fields only, and the history shows it as a diff", () => {
  const { store, host, id, current } = withLesson();
  operations.editLesson(store, id.slice(0, 4), { type: "nudge" }, host);
  expect(current()).toMatchObject({ ...STAT, type: "nudge", version: 2, bases: [basis] });
  expect(lessonHistory(readDecisions(store), id)[1].diff).toEqual([
    { change: "removed", text: "type: hint" },
    { change: "added", text: "type: nudge" },
  ]);
});

test("a repeat is refused with the offer to update, also when an edit makes it one", () => {
  const { store, host, id } = withLesson();
  expect(() => operations.acceptLesson(store, STAT, { origin: "manual" }, host)).toThrow(`lessons edit ${id}`);
  const other = operations.acceptLesson(store, CHANGELOG, { origin: "manual" }, host).lesson;
  expect(() => operations.editLesson(store, other, STAT, host)).toThrow(operations.RefusedError);
  expect(readDecisions(store).standing).toHaveLength(2);
});

test("a retired lesson can be restored, and not retired twice", () => {
  const { store, host, id, current } = withLesson();
  operations.retireLesson(store, id, host);
  expect(current().status).toBe("retired");
  expect(() => operations.retireLesson(store, id, host)).toThrow(/already retired/);
  operations.restoreLesson(store, id, host);
  expect(current()).toMatchObject({ status: "active", version: 1 });
});

test("undo takes back a merge, a hide and an acceptance", () => {
  const { store, host, id, entry, current } = withLesson();
  const merge = operations.mergeIntoLesson(store, id, { ...basis, candidate: "c2" }, host);
  const hide = operations.hideCandidate(store, basis, host);
  expect([current().bases.length, readDecisions(store).hidden]).toEqual([2, [basis]]);
  for (const made of [merge, hide]) operations.undo(store, made.id, host);
  expect([current().bases.length, readDecisions(store).hidden]).toEqual([1, []]);
  operations.undo(store, entry.id, host);
  expect(current()).toBeUndefined();
});

test("a lesson is in force from its `since`", () => {
  const { store, host } = sandbox();
  operations.acceptLesson(store, CHANGELOG, { origin: "manual", since: new Date("2025-10-08T00:00Z") }, host);
  expect(readDecisions(store).lessons[0].acceptedAt).toBe("2025-10-08T00:00:00.000Z");
});

test.each([
  [{}, "Deploy from the release branch alone."],
  [{ summary: "Deploy from main" }, "Deploy from the release branch alone."],
  [{ summary: "Deploying" }, "Deploying"],
  [{ type: "hint", summary: "Deploy from main", triggers: STAT.triggers }, "Deploy from the release branch alone."],
])("a new solution leaves no old rule in the summary or the problem: %j", (fields, summary) => {
  const { store, host } = sandbox();
  const problem = 'The user had to say "deploy from main" in 3 conversations.';
  const given = { type: "protocol", problem, solution: "Always deploy from main.", ...fields };
  const { lesson } = operations.acceptLesson(store, given, { origin: "manual" }, host);
  const { rule } = operations.editLesson(store, lesson, { solution: "Deploy from the release branch alone." }, host);
  expect(rule.summary).toBe(summary);
  expect(JSON.stringify(rule)).not.toContain("main");
});

test("a summary that describes the problem outlives a new solution", () => {
  const { store, host, id } = withLesson();
  const { rule } = operations.editLesson(store, id, { solution: "List the changed files with git itself." }, host);
  expect(rule).toMatchObject({ summary: STAT.summary, problem: STAT.problem });
});

test.each([
  ["readme.md", "README.md"],
  ["src/controllers/", "src/Controllers/"],
  ["/Migrations/*.SQL", "/migrations/*.sql"],
  ["Secrets/*.PEM", "secrets/*.pem"],
  ["README.md"],
  ["src/Controllers/*.cs"],
  ["BUILD"],
])("a guard on %s also gets the spelling that its files have, if that is another", (...globs) => {
  const { store, host, write, home } = sandbox();
  for (const file of [".git/config", "README.md", "src/Controllers/Home.cs", "migrations/1.sql"])
    write(`shop/${file}`, "");
  const guard = { ...STAT, type: "guard", triggers: { pathPatterns: [globs[0]] } };
  const { rule } = operations.acceptLesson(store, guard, { origin: "manual" }, { ...host, cwd: `${home}/shop/src` });
  expect(rule.triggers.pathPatterns).toEqual(globs);
});
