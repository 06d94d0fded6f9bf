import { expect, test } from "vitest";
import { readDecisions } from "../../../src/lessons/journal.ts";
import { draftTags } from "../../../src/mining/tags/mine-tags.ts";
import { TAG_INSTRUCTIONS } from "../../../src/policy/wording.ts";
import { promoteTags } from "../../../src/queue/promote-tags.ts";
import { cancel, tag } from "../../support/tag.ts";
import { scanned, session } from "../../support/transcript.ts";

const draft = (...texts) => draftTags(texts.map((text, index) => ({ id: `m${index}`, text })));

test("a value may wrap over lines, also with CRLF", () => {
  const text = tag({ solution: "Use git stash -u\n  to take them along." }).replaceAll("\n", "\r\n");
  expect(draft(text).drafts[0].rule).toMatchObject({
    summary: "git stash leaves untracked files behind",
    solution: "Use git stash -u to take them along.",
  });
});

test.each([
  [{}, { commandPatterns: ["\\bgit stash\\b"] }],
  [{ trigger: "`cd app && g++ -o <file> main.cc`" }, { commandPatterns: ["\\bg\\+\\+ -o .*main\\.cc\\b"] }],
  [{ tool: "Edit", trigger: "./db/schema.sql" }, { pathPatterns: ["**/db/schema.sql"] }],
  [{ trigger: "", tags: "lang:python, venv" }, { keywords: ["python", "venv"] }],
])("%j gives its triggers", (fields, triggers) => expect(draft(tag(fields)).drafts[0].rule.triggers).toEqual(triggers));

test.each([tag().replace("#/lesson", ""), `See ${tag()}`, TAG_INSTRUCTIONS])(
  "an open, inline or quoted block is no tag",
  (text) => {
    expect(draft(text).drafts).toEqual([]);
  },
);

test("a cancel withdraws the earlier tag whose problem starts with its own, and an empty one nothing", () => {
  const other = tag({ problem: "Another thing went wrong here." });
  const { drafts, dropped } = draft(cancel("Another"), tag(), other, cancel("git stash leaves"), cancel(""));
  expect(drafts.map(({ evidence }) => evidence)).toEqual([["m2"]]);
  expect(dropped).toMatchObject([{ moment: "m1", reason: "withdrawn" }]);
});

test("only the assistant can tag, and one family is enough", async () => {
  const pasted = tag({ problem: "A person pasted this block here." });
  const { queue } = await scanned([session().user(pasted).fail("cat notes", pasted).reply(tag())]);
  expect(queue.candidates).toMatchObject([{ kind: "tag", families: 1, scope: "shop", faults: [] }]);
});

test("a tag that passes intake is promoted once, and retired when it is cancelled", async () => {
  const prose = tag({
    trigger: "when the build is slow",
    problem: "Builds take long without a cache.",
    solution: "Turn the compiler cache on first.",
  });
  const builder = session().user("go").reply(`${tag()}\n${prose}`);
  const box = await scanned([builder]);
  expect(promoteTags(box.store, box.queue, box.host, box.files).promoted).toHaveLength(1);
  expect(readDecisions(box.store).lessons).toMatchObject([
    { type: "hint", scopes: [{ name: "shop" }], status: "active" },
  ]);
  expect((await box.rescan()).queue.candidates).toMatchObject([{ faults: [expect.stringContaining("prose")] }]);

  const { queue } = await scanned([builder.reply(cancel("git stash"))], box);
  expect(promoteTags(box.store, queue, box.host, box.files)).toMatchObject({
    promoted: [],
    retired: [{ scopes: [{ name: "shop" }] }],
  });
});

test("a tag that is said again is the latest, for a cancel that fits two", () => {
  const other = tag({ problem: "git stash drops nothing by itself." });
  expect(draft(tag(), other, tag(), cancel("git stash")).drafts.map(({ evidence }) => evidence)).toEqual([["m1"]]);
});
