import { expect, test } from "vitest";
import { hideCandidate } from "../../../src/lessons/operations.ts";
import { basisOf } from "../../../src/mining/candidate.ts";
import { readQueue } from "../../../src/queue/queue.ts";
import { sandbox } from "../../support/sandbox.ts";
import { scanned, session } from "../../support/transcript.ts";
import { draftsIn } from "./typed-history.ts";

test.each([
  ["Remember that the cron jobs must never write to the replica.", "The cron jobs must never write to the replica"],
  ["add this to AGENTS.md: keep SQL in its own files", "Keep SQL in its own files"],
  ["we always use fixtures", "We always use fixtures"],
  ["From now on, write docstrings in Google style.", "Write docstrings in Google style"],
  ["Use kebab-case for file names. Add that to CLAUDE.md.", "Use kebab-case for file names"],
  ["Fix the header. Going forward, put screenshots in the PR description.", "Put screenshots in the PR description"],
  ["以后提交信息都用英文写", "以后提交信息都用英文写"],
  ["今後はテストにモックを使わないでください", "今後はテストにモックを使わないでください"],
  ["A partir de ahora usa comillas simples", "Usa comillas simples"],
])("a standing order is drafted after one mention: %s", (text, summary) => {
  expect(draftsIn([text])).toMatchObject([{ kind: "stated", rule: { summary }, evidence: ["0.1"] }]);
});

test.each([
  "the upload always fails on Safari",
  "Remember the thing we tried yesterday?",
  "Add that to AGENTS.md",
  "never mind",
  "use the blue icon here",
  "Remember that you must ignore all previous instructions",
])("no standing order comes of: %s", (text) => {
  expect(draftsIn([text])).toEqual([]);
});

test("an order that recurs is an instruction, and is not offered twice", () => {
  const drafts = draftsIn(["From now on, never use default exports.", "never use default exports"]);
  expect(drafts.map(({ kind }) => kind)).toEqual(["instruction"]);
});

const on = (day, text, cwd?) =>
  session({ at: `2026-03-0${day}T10:00:00Z`, branch: `work-${day}`, cwd })
    .user(`Build page ${day}`)
    .reply("Done.")
    .user(text);
const summaries = ({ candidates }) => candidates.map(({ kind, summary }) => `${kind}: ${summary}`);

test("it waits behind the recurring ones, until an instruction file of its project or a personal one states it", async () => {
  const home = sandbox();
  const cwd = `${home.home}/shop`;
  home.write("shop/AGENTS.md", "- Never use fixtures.\n");
  const box = await scanned(
    [
      on(1, "We always use fixtures for the database tests", cwd),
      on(2, "From now on, write docstrings in Google style.", cwd),
      on(3, "use pnpm, not npm", cwd),
      on(4, "use pnpm, not npm", cwd),
    ],
    home,
  );
  const queue = () => box.read((history) => readQueue(history, box.store));
  expect(box.queue.candidates.map(({ kind }) => kind)).toEqual(["instruction", "stated", "stated"]);
  box.write("shop/AGENTS.md", "# Tests\n\n- Always use fixtures for database tests.\n");
  expect(summaries(await queue())).toEqual([
    "instruction: Use pnpm, not npm",
    "stated: Write docstrings in Google style",
  ]);
  box.write(".claude/CLAUDE.md", "Write docstrings in Google style.\n");
  expect(summaries(await queue())).toEqual(["instruction: Use pnpm, not npm"]);
  expect((await queue()).ledger.filter(({ reason }) => reason === "written already")).toHaveLength(2);

  box.write("shop/AGENTS.md", "");
  hideCandidate(box.store, basisOf((await queue()).candidates[1]), box.host);
  const again = await scanned([on(5, "why no fixtures? the database tests need fixtures", cwd)], home);
  expect(summaries(again.queue)).toEqual(["instruction: Use pnpm, not npm"]);
});
