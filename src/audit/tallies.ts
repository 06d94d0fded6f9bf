import { sumBy } from "es-toolkit";
import type { Exposure } from "../effect/rates.ts";
import type { History } from "../history/history.ts";
import { groupBy } from "../text/group-by.ts";
import type { Audit } from "./audit.ts";
import type { PromptSelector } from "./selector.ts";

export const TREND_SLICES = 10;

/** What the audit's comparisons rest on. */
export interface Basis {
  judge: Audit["judge"];
  /** Opens a figure to the verdicts that were compared. */
  judged: Pick<PromptSelector, "offline">;
  /** That, and without the prompts of which only a list is left. */
  compared: Pick<PromptSelector, "offline" | "withReplies">;
  /** The time at which the later half of the prompts begins. */
  halfway: string | null;
}

/** Those prompts of one conversation that are alike in all these ways. */
export interface Tally {
  family: string;
  agent: string;
  model: string;
  deepRead: boolean;
  late: boolean;
  slice: number;
  prompts: number;
  pushback: number;
}

export async function readBasis(history: History): Promise<Basis> {
  type Row = Record<"prompts" | "deepRead" | "listed", number> & Pick<Basis, "halfway">;
  const [row] = await history.query<Row>("audit/basis");
  const { prompts = 0, deepRead = 0, listed = 0, halfway = null } = row ?? {};
  const isPartlyRead = deepRead > 0 && deepRead < prompts;
  const judged = isPartlyRead ? { offline: true } : {};
  return {
    judge: { compares: deepRead > 0 && !isPartlyRead ? "deep scan" : "offline", deepRead },
    judged,
    compared: listed > 0 ? { ...judged, withReplies: true } : judged,
    halfway,
  };
}

/** Oldest first. */
export async function readTallies(history: History, { halfway }: Basis): Promise<Tally[]> {
  const [row] = await history.query<{ json: string }>("audit/tallies", { halfway, slices: TREND_SLICES });
  return JSON.parse(row?.json ?? "[]");
}

/** One entry for each conversation, oldest first. It counts pushback, unless another count is given. */
export function perFamily(tallies: Tally[], countIn?: (family: string) => number): Exposure[] {
  return Array.from(
    groupBy(tallies, ({ family }) => family),
    ([family, own]) => ({
      opportunities: sumBy(own, ({ prompts }) => prompts),
      recurrences: countIn ? countIn(family) : sumBy(own, ({ pushback }) => pushback),
    }),
  );
}
