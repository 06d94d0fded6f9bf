import type { History } from "../../history/history.ts";
import { decide, weigh } from "./detect.ts";
import { loadModel } from "./model.ts";
import { observe } from "./observe.ts";
import { readTurns } from "./turn.ts";
import weights from "./weights.json" with { type: "json" };

/** Sessions are read in batches of about this many prompts, so that memory stays flat. */
const BATCH_PROMPTS = 6000;

/** Adds a row to raw.verdicts for each prompt that has none. */
export async function judgePrompts(history: History): Promise<void> {
  const batches = await history.query<{ sessions: string[] }>("pushback/unjudged", { batchPrompts: BATCH_PROMPTS });
  if (batches.length === 0) return;
  const model = loadModel(weights);
  for (const { sessions } of batches) {
    const rows = [];
    for (const [session, turns] of await readTurns(history, sessions)) {
      for (const weighed of weigh(observe(turns), model.pushback)) {
        rows.push({ prompt: weighed.observation.turn.id, session, ...decide(weighed, model) });
      }
    }
    // A session is judged whole, so any verdicts that it still has are replaced.
    await history.query("history/unjudge", { sessions });
    await history.insert("raw.verdicts", rows);
  }
}
