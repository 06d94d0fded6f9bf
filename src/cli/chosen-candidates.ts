import { Option } from "commander";
import { type Candidate, findCandidate } from "../mining/candidate.ts";
import { readQueue } from "../queue/queue.ts";
import { readHistory } from "../scan/derive/current.ts";
import { UsageError } from "../text/user-error.ts";
import type { Context } from "./context.ts";
import { refuseIfDecided } from "./decided-candidate.ts";

export function idsOption(): Option {
  return new Option("--ids <ids>", "candidate ids, separated by commas").makeOptionMandatory();
}

/** Every id is looked up before anything is decided, so that a typo changes nothing. */
export async function chosenCandidates({ store, note }: Context, ids: string): Promise<Candidate[]> {
  const wanted = ids.split(/[,\s]+/).filter(Boolean);
  if (wanted.length === 0) throw new UsageError("--ids is empty.\nList the ids with: toldyou candidates");
  const queue = await readHistory(store, (history) => readQueue(history, store), { onWait: note });
  const candidates = [...queue.candidates, ...queue.commands, ...queue.putOff];
  for (const id of wanted) if (!candidates.some((candidate) => candidate.id === id)) refuseIfDecided(store, id);
  return [...new Set(wanted.map((id) => findCandidate(candidates, id)))];
}
