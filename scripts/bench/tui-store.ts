import { join } from "node:path";
import { millisecondsInHour } from "date-fns/constants";
import { findMoments } from "../../src/history/moments.ts";
import { withHistory } from "../../src/history/open.ts";
import { type Host, type Store, storeAt } from "../../src/home/home.ts";
import { ruleOf } from "../../src/lessons/lesson.ts";
import type { Draft, Mined } from "../../src/mining/draft.ts";
import { writeFinding } from "../../src/mining/findings.ts";
import { placeDraft } from "../../src/mining/place-draft.ts";
import { scan } from "../../src/scan/scan.ts";
import { shortId } from "../../src/text/short-id.ts";
import type { Scene, Step } from "../invent/story.ts";
import { sceneFiles, writeFiles } from "../invent/write-scenes.ts";

const PROMPTS_PER_SESSION = 50;
const PROJECTS = 20;
const EVIDENCE = 20;
const START_MS = Date.parse("2025-06-01T09:00:00Z");
const SESSION_GAP_MS = 8 * millisecondsInHour;
const OPENINGS = [
  "Add a test for",
  "No, that's wrong, why did you change",
  "请先运行测试，然后再修改这个模块",
  "It still fails in",
  "Now document",
];

const nonsense = (seed: string, count: number) =>
  Array.from({ length: count }, (_, at) => `w${shortId(`${seed} ${at}`).slice(0, 6)}`).join(" ");

/** A scanned history, with a queue that is written and not mined, so that its length is exact. */
export async function benchStore(host: Host, prompts: number, candidates: number): Promise<Store> {
  const store = storeAt(join(host.userHome, "store"));
  const scenes = Array.from({ length: prompts / PROMPTS_PER_SESSION }, (_, index) => sceneOf(index));
  writeFiles(host.userHome, sceneFiles(scenes));
  await scan(host, store, {});
  await withHistory(store, "write", async (history) => {
    const ids = (await history.sql<{ id: string }>("SELECT id FROM prompts ORDER BY id")).map(({ id }) => id);
    const drafts = Array.from({ length: candidates }, (_, rank) =>
      draftOf(rank, ids.slice(rank * EVIDENCE, (rank + 1) * EVIDENCE)),
    );
    const moments = new Map((await findMoments(history, ids)).map((moment) => [moment.id, moment]));
    const dropped = ids
      .slice(candidates * EVIDENCE)
      .map((moment) => ({ moment, reason: "one family so far" }) as const);
    await writeFinding(history, "mined", {
      drafts: drafts.map((draft) => placeDraft(draft, moments)),
      dropped,
    } satisfies Mined);
  });
  return store;
}

function sceneOf(index: number): Scene {
  const steps = Array.from({ length: PROMPTS_PER_SESSION }, (_, turn): Step[] => [
    { kind: "prompt", text: `${OPENINGS[turn % OPENINGS.length]} ${nonsense(`${index} ${turn}`, 12)}` },
    { kind: "run", text: `npm run task${turn}`, output: "ok", exitCode: 0 },
    { kind: "reply", text: "I changed the module — and its tests pass now. ".repeat(8) },
  ]).flat();
  const [cwd, startMs] = [`/home/dev/project${index % PROJECTS}`, START_MS + index * SESSION_GAP_MS];
  return { agent: "claude-code", cwd, branch: `task-${index}`, startMs, headless: false, fork: false, steps };
}

function draftOf(rank: number, evidence: string[]): Draft {
  const rule = ruleOf({
    summary: `${rank % 5 === 0 ? "提交之前请先运行全部测试" : "Always check"} ${nonsense(`summary ${rank}`, 8)}`,
    problem: `It went wrong with ${nonsense(`problem ${rank}`, 20)}`,
    solution: `Do it with ${nonsense(`solution ${rank}`, 20)}`,
    triggers: { commandPatterns: [`^npm run task${rank % PROMPTS_PER_SESSION}$`] },
  });
  return {
    kind: "instruction",
    rule,
    signature: `${rank}`,
    evidence,
    score: 1 / (rank + 1),
    why: ["said in many conversations"],
  };
}
