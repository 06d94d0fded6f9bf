import type { History } from "../history/history.ts";
import type { DropReason } from "../mining/draft.ts";
import type { LedgerEntry } from "../queue/ledger.ts";
import { groupBy } from "../text/group-by.ts";

const MAX_PITFALLS_PER_FAMILY = 15;
const SETTLED: DropReason[] = ["hidden before", "withdrawn"];
const UNLIKELY: DropReason[] = ["honest failure", "not the agent's fault", "routine order", "task-specific"];

export interface Pitfall {
  id: string;
  family: string;
  project: string;
  agent: string;
  kind: "prompt" | "message" | "call";
  /** The tool's name, unless it is the shell. */
  tool: string | null;
  text: string;
  error: string;
  pushback: boolean;
  /** Before a prompt, the agent's last message; after a call, the next command that succeeded. */
  neighbour: string;
}

export interface WaitingFamily {
  pitfalls: Pitfall[];
  /** The ids of those that it has no room for. */
  passedOver: string[];
}

/** The families with pitfalls that were not sent yet, the latest first. */
export async function waitingFamilies(
  history: History,
  ledger: LedgerEntry[],
  sent: Set<string>,
): Promise<WaitingFamily[]> {
  const fates = new Map(ledger.map((entry) => [entry.moment, entry]));
  const droppedAs = (reasons: DropReason[], { id }: Pitfall) => {
    const entry = fates.get(id);
    return entry?.fate === "dropped" && reasons.includes(entry.reason);
  };
  const isOpen = (pitfall: Pitfall) =>
    !sent.has(pitfall.id) && fates.get(pitfall.id)?.fate !== "sighting" && !droppedAs(SETTLED, pitfall);
  const promise = (pitfall: Pitfall) => (pitfall.pushback ? 2 : droppedAs(UNLIKELY, pitfall) ? 0 : 1);

  const all = await history.query<Pitfall>("deep/pitfalls", { ids: [...fates.keys()] });
  return Array.from(groupBy(all.filter(isOpen), ({ family }) => family).values(), (pitfalls) => {
    const best = new Set(pitfalls.toSorted((a, b) => promise(b) - promise(a)).slice(0, MAX_PITFALLS_PER_FAMILY));
    return {
      pitfalls: pitfalls.filter((pitfall) => best.has(pitfall)),
      passedOver: pitfalls.filter((pitfall) => !best.has(pitfall)).map(({ id }) => id),
    };
  });
}
