// A reading thread. It works out the signals too, while it has the moments at hand.
import { on } from "node:events";
import { parentPort } from "node:worker_threads";
import { groupBy } from "../text/group-by.ts";
import type { Transcript } from "../transcripts/moments/transcript.ts";
import { runReadJob } from "../transcripts/read-job.ts";
import { signalsOf } from "./session-signals.ts";

function signalsIn({ agent, sessions, moments }: Transcript) {
  // Cursor's moments take their times from earlier readings, which only the history has.
  if (agent === "cursor") return [];
  const bySession = groupBy(moments, ({ session }) => session);
  try {
    return sessions.map(({ id, agent, cwd }) => signalsOf({ id, agent, cwd, moments: bySession.get(id) ?? [] }));
  } catch {
    // The file must be stored all the same. The signals step then meets the fault again, and reports it.
    return [];
  }
}

// One at a time: the outcomes are matched with their jobs by order.
if (parentPort) {
  for await (const [job] of on(parentPort, "message")) parentPort.postMessage(await runReadJob(job, signalsIn));
}
