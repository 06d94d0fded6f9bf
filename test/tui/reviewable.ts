import { cpSync, existsSync } from "node:fs";
import { findMoments } from "../../src/history/moments.ts";
import { withHistory } from "../../src/history/open.ts";
import { ruleOf } from "../../src/lessons/lesson.ts";
import { writeFinding } from "../../src/mining/findings.ts";
import { placeDraft } from "../../src/mining/place-draft.ts";
import { sandbox } from "../support/sandbox.ts";
import { scanned, session } from "../support/transcript.ts";

const RULES = {
  stat: {
    summary: "gh pr diff has no --stat",
    problem: "gh pr diff --stat fails with: unknown flag: --stat",
    solution: "Use gh pr diff --name-only instead.",
    triggers: { commandPatterns: ["^gh pr diff"] },
  },
  changelog: {
    summary: "Update the changelog with each release",
    problem: "Releases went out and their notes were missing.",
    solution: "Write an entry in CHANGELOG.md before tagging.",
    type: "protocol",
  },
  chinese: {
    summary: "提交之前请先运行全部测试，并且用中文写提交说明",
    problem: "多次提交之后才发现测试没有通过，提交说明也不是中文。",
    solution: "每次提交之前运行全部测试，然后再用中文写好提交说明。",
    type: "protocol",
  },
};

/** Three conversations, with a queue that is set here, so that these tests do not move when mining does. */
export async function scannedWithQueue() {
  const box = await scanned(
    ["2026-03-02", "2026-03-10", "2026-03-18"].map((date, index) =>
      session({
        at: `${date}T10:00:00Z`,
        branch: `task-${index}`,
        cwd: index === 2 ? "/home/dev/blog" : "/home/dev/shop",
      })
        .user(["Look at the pull request", "Compare both branches", "Prepare version two"][index])
        .fail(`gh pr diff ${index} --stat`, `${index === 0 ? "state: open\n".repeat(14) : ""}unknown flag: --stat`)
        .run(`gh pr diff ${index} --name-only`)
        .reply("The release is tagged.")
        .user(`No, that's wrong. I told you to update the changelog \x1b]0;owned\x07(${index})`)
        .reply("You're right, sorry. Adding the entry now.")
        .user(`提交之前请先运行全部测试 ${index}`),
    ),
  );
  await withHistory(box.store, "write", async (history) => {
    const ids = async (like) =>
      (await history.sql("SELECT id FROM moments WHERE text LIKE $like ORDER BY time", { like })).map(({ id }) => id);
    const [failed, fixed, told, asked] = [
      await ids("%--stat"),
      await ids("%--name-only"),
      await ids("%changelog%"),
      await ids("提交%"),
    ];
    const drafts = [
      {
        kind: "mistake",
        rule: RULES.stat,
        evidence: failed,
        fixes: failed.map((id, at) => ({ failed: id, fix: fixed[at] })),
      },
      { kind: "instruction", rule: RULES.changelog, evidence: told, exceptions: await ids("Prepare%") },
      { kind: "instruction", rule: RULES.chinese, evidence: asked },
    ];
    const moments = new Map((await findMoments(history, [...failed, ...told, ...asked])).map((one) => [one.id, one]));
    const placed = drafts.map((draft, rank) =>
      placeDraft(
        { ...draft, rule: ruleOf(draft.rule), signature: `s${rank}`, score: 0.9 - rank / 10, why: ["came up often"] },
        moments,
      ),
    );
    const dropped = (await ids("Compare%")).map((moment) => ({ moment, reason: "routine order" }));
    await writeFinding(history, "mined", { drafts: placed, dropped });
  });
  return box;
}

let template;

/** A copy of that store, which is quicker than another scan. */
export async function reviewable() {
  // Test files share this module, and each one's scratch folder is removed when it ends.
  if (!template || !existsSync((await template).store.folder)) template = scannedWithQueue();
  const box = sandbox();
  cpSync((await template).store.folder, box.store.folder, { recursive: true });
  return { ...box, sql: (text) => withHistory(box.store, "read", (history) => history.sql(text)) };
}
