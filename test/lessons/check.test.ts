import { expect, test } from "vitest";
import { flaggedFields } from "../../src/cli/lessons/rule-flags.ts";
import { importLessons, jsonExport } from "../../src/lessons/exchange.ts";
import { intake } from "../../src/lessons/intake.ts";
import { readDecisions } from "../../src/lessons/journal.ts";
import { acceptLesson, editLesson } from "../../src/lessons/operations.ts";
import { sandbox } from "../support/sandbox.ts";

const WORDING = { problem: "Broken code was committed.", solution: "Run the linter before you finish." };
const check = { when: ["**/*.ts"], ran: ["^pnpm lint"] };

test("a check is read as people write it", () => {
  const written = { when: "*.ts, *.tsx", ran: "Bash(pnpm lint:*)", before: "Commit or git push" };
  expect(intake({ ...WORDING, check: written }).rule).toMatchObject({
    type: "check",
    check: { when: ["*.ts", "*.tsx"], ran: ["^pnpm lint"], before: ["commit", "push"] },
  });
  expect(intake({ ...WORDING, check: { changed: "docs/" } }).rule.check).toEqual({ when: ["**"], changed: ["docs/"] });
});

test.each([
  [undefined, /needs the field "check"/],
  [{ when: ["*.ts"] }, /needs ran .* or changed/],
  [{ ...check, run: ["x"] }, /check has no field run/],
  [{ ...check, ran: ["(lint"] }, /check.ran: "\(lint"/],
  [{ ...check, when: ["\\.ts$"] }, /check.when.*not a glob/],
  [{ ...check, atFinish: false }, /never holds/],
])("the check %j is refused with its cause", (given, reason) => {
  expect(intake({ ...WORDING, type: "check", check: given }).reasons).toEqual([expect.stringMatching(reason)]);
});

test("a flag replaces its own list only", () => {
  expect(flaggedFields({ ran: ["^just lint"] }, { check })).toEqual({
    type: "check",
    check: { ...check, ran: ["^just lint"] },
  });
});

test.each([["check"], [undefined]])("one imported with the type %s is off until a person turns it on", (type) => {
  const [from, to] = [sandbox(), sandbox()];
  acceptLesson(from.store, { ...WORDING, check }, { origin: "manual" }, from.host);
  const { lessons, ...exported } = jsonExport(readDecisions(from.store).lessons);
  const [{ id, lowered }] = importLessons(
    to.store,
    { ...exported, lessons: [{ ...lessons[0], type }] },
    to.host,
  ).imported;
  expect([lowered, readDecisions(to.store).lessons]).toMatchObject([true, [{ type: "protocol", check }]]);
  editLesson(to.store, id, { type: "check" }, to.host);
  expect(readDecisions(to.store).lessons).toMatchObject([{ type: "check", check }]);
});
