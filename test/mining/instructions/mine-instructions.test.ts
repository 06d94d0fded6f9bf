import { expect, test } from "vitest";
import { findAlike } from "../../../src/lessons/repeats.ts";
import { readMined } from "../../../src/mining/findings.ts";
import { readKeptTyping } from "../../../src/mining/instructions/kept-typing.ts";
import { scanned, session } from "../../support/transcript.ts";

const on = (day, task = `Task number ${day}`) =>
  session({ at: `2026-03-${String(day).padStart(2, "0")}T10:00:00Z`, branch: `work-${day}` }).user(task);
const ofKind = ({ queue }, kind) => queue.candidates.filter((candidate) => candidate.kind === kind);
const about = (box, word) => ofKind(box, "instruction").find(({ summary }) => summary.includes(word));

test("a trigger is what came before the person spoke, and otherwise the rule is a protocol", async () => {
  const box = await scanned([
    on(1).run("cd web && npm install zod").user("use pnpm, not npm").run("pnpm add zod"),
    on(2).run("npm ci").user("No, we use pnpm here, never npm"),
    on(3).edit("/home/dev/shop/db/migrations/1.sql").user("never edit old migrations"),
    on(4).edit("/home/dev/shop/db/migrations/2.sql").user("Don't change old migrations!"),
    on(5).run("cargo build"),
    on(6).run("cargo test"),
    on(11).run("cargo publish").user("you forgot the changelog, always update the changelog"),
    on(12).run("cargo publish").user("did you update the changelog?"),
    on(7).run("echo 'yarn add left-pad; yarn why'").user("don't use yarn"),
    on(8).run("echo 'ok; yarn install'").user("stop using yarn"),
    on(9, "Fix the footer. Never use git stash.").run("git stash"),
    on(10, "Fix the header. Never use git stash.").run("git stash"),
  ]);
  expect(about(box, "pnpm")).toMatchObject({ type: "hint", triggers: { commandPatterns: ["^npm\\b"] }, faults: [] });
  expect(about(box, "pnpm").why).toContain(
    "the command npm came up first in 2 of the 2 cases, so the agent is told then",
  );
  expect(about(box, "migrations").triggers).toEqual({ pathPatterns: ["**/migrations/**"] });
  expect(about(box, "changelog").triggers).toEqual({ commandPatterns: ["^cargo publish\\b"] });
  expect(about(box, "yarn")).toMatchObject({ type: "protocol" });
  expect(about(box, "stash")).toMatchObject({ type: "protocol" });
});

test("a keyword that the rule does not name must be rare in the other sessions", async () => {
  const reminded = [11, 12, 13].map((day) =>
    on(day, `Draw the ${day} invoice`).reply("Done.").user("always use the brand colours"),
  );
  const others = (task) => [4, 5, 6, 7, 8].map((day) => on(day, `${task} ${day}`).reply("Done."));
  expect(about(await scanned([...reminded, ...others("Sort the list")]), "brand").triggers).toEqual({
    keywords: ["draw"],
  });
  expect(about(await scanned([...reminded, ...others("Draw an invoice")]), "brand").type).toBe("protocol");
});

test("the drafts do not depend on the order of scans, and a relabelled prompt counts as the person says", async () => {
  const sessions = ["use pnpm, not npm", "no comments please", "always install with pnpm", "don't add comments"].map(
    (text, day) =>
      on(day + 1)
        .reply("Done.")
        .user(text),
  );
  const drafts = (box) => box.queue.candidates.map(({ id, summary, score, why }) => ({ id, summary, score, why }));
  const atOnce = await scanned(sessions);
  expect(drafts(atOnce)).toHaveLength(2);
  const inTurn = await scanned(sessions.slice(0, 2), await scanned(sessions.slice(2)));
  expect(drafts(inTurn)).toEqual(drafts(atOnce));

  const { evidence, why } = about(atOnce, "pnpm");
  expect(why).toContainEqual(expect.stringMatching(/to correct the agent/));
  for (const { id } of evidence) atOnce.run(["relabel", id, "none"]);
  expect(about(await atOnce.rescan(), "pnpm").why).not.toContainEqual(expect.stringMatching(/to correct the agent/));
});

test("every pitfall has its reason, and what is typed again is listed", async () => {
  const box = await scanned([
    on(1)
      .reply("Done.")
      .user("don't add comments")
      .reply("Done.")
      .user("commit and push")
      .user("yes")
      .user("keep the functions short"),
    on(2)
      .reply("Done.")
      .user("no comments please")
      .reply("Done.")
      .user("Commit and push.")
      .user("yes")
      .user("continue"),
    on(3).reply("Done.").user("No, that's wrong, the button is still broken").user("continue").user("commit and push"),
  ]);
  const textOf = new Map((await box.sql("SELECT id, text FROM prompts")).map(({ id, text }) => [id, text]));
  const { dropped } = await box.read(readMined);
  expect(dropped.map(({ moment, reason }) => [textOf.get(moment), reason])).toEqual(
    expect.arrayContaining([
      ["commit and push", "routine order"],
      ["keep the functions short", "one family so far"],
      ["No, that's wrong, the button is still broken", "task-specific"],
    ]),
  );
  expect(new Set(dropped.map(({ moment }) => moment)).size).toBe(dropped.length);

  const kept = await box.read(readKeptTyping);
  expect(kept.map(({ example, routine, prompts }) => [example, routine, prompts.length])).toEqual([
    ["commit and push", true, 3],
    ["don't add comments", false, 2],
  ]);
});

test("rules that share only their frame are not taken for one another", async () => {
  const complain = (day) =>
    on(day)
      .run("pnpm lint")
      .run("pnpm typecheck")
      .user("always run the linter")
      .user("always run the type checker")
      .user("use tabs, not spaces")
      .user("use pnpm, not npm");
  const found = ofKind(await scanned([complain(1), complain(2)]), "instruction");
  expect(found).toHaveLength(4);
  for (const one of found)
    expect(
      findAlike(
        one,
        found.filter((other) => other !== one),
      ),
    ).toBeUndefined();
});
