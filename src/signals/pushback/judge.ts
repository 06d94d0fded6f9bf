import type { History } from "../../history/history.ts";
import { judgeSession } from "./detect.ts";
import { readTurns } from "./turn.ts";

/** Sessions are read in batches of about this many prompts, so that memory stays flat. */
const BATCH_PROMPTS = 6000;

/** Adds a row to raw.verdicts for each prompt that has none. */
export async function judgePrompts(history: History): Promise<void> {
  const batches = await history.query<{ sessions: string[] }>("pushback/unjudged", { batchPrompts: BATCH_PROMPTS });
  for (const { sessions } of batches) {
    const rows = [];
    for (const [session, turns] of await readTurns(history, sessions)) {
      for (const judgement of judgeSession(turns)) rows.push({ session, ...judgement });
    }
    // A session is judged whole, so any verdicts that it still has are replaced.
    await history.query("history/unjudge", { sessions });
    await history.insert("raw.verdicts", rows);
  }
}
