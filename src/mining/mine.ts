import type { History } from "../history/history.ts";
import { findMoments } from "../history/moments.ts";
import { storedDeepDrafts } from "./deep/stored-drafts.ts";
import type { Draft, Dropped, Mined } from "./draft.ts";
import { writeFinding } from "./findings.ts";
import { mineInstructions } from "./instructions/mine-instructions.ts";
import { mineMistakes } from "./mistakes/mine-mistakes.ts";
import { placeDraft } from "./place-draft.ts";
import { rank } from "./rank.ts";
import { mineTags } from "./tags/mine-tags.ts";

const TIERS = [mineTags, mineMistakes, mineInstructions, storedDeepDrafts];

/** Runs every tier over the whole history, and stores the result. */
export async function mine(history: History): Promise<void> {
  const drafts: Draft[] = [];
  const dropped: Dropped[][] = [];
  for (const tier of TIERS) {
    const finding = await tier(history);
    drafts.push(...finding.drafts);
    dropped.push(finding.dropped);
  }
  const moments = await findMoments(
    history,
    drafts.flatMap(({ evidence }) => evidence),
  );
  const byId = new Map(moments.map((moment) => [moment.id, moment]));
  const placed = rank(drafts.map((draft) => placeDraft(draft, byId)));
  const mined: Mined = { drafts: placed, dropped: dropped.flat() };
  await writeFinding(history, "mined", mined);
}
