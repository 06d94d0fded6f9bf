import type { History } from "../history/history.ts";
import { findMoments } from "../history/moments.ts";
import { withDeepDrafts } from "./deep/deep-drafts.ts";
import type { DeepReading } from "./deep/notes.ts";
import type { Finding, Mined } from "./draft.ts";
import { writeFinding } from "./findings.ts";
import { mineInstructions } from "./instructions/mine-instructions.ts";
import { mineMistakes } from "./mistakes/mine-mistakes.ts";
import { placeDraft } from "./place-draft.ts";
import { rank } from "./rank.ts";
import { mineTags } from "./tags/mine-tags.ts";

const TIERS = [mineTags, mineMistakes, mineInstructions];

/** Runs every tier over the whole history, and stores the result. */
export async function mine(history: History, deep: DeepReading): Promise<void> {
  const findings: Finding[] = [];
  for (const tier of TIERS) findings.push(await tier(history));
  const { drafts, dropped } = await withDeepDrafts(history, deep, {
    drafts: findings.flatMap((finding) => finding.drafts),
    dropped: findings.flatMap((finding) => finding.dropped),
  });
  const moments = await findMoments(
    history,
    drafts.flatMap(({ evidence }) => evidence),
  );
  const byId = new Map(moments.map((moment) => [moment.id, moment]));
  const placed = rank(drafts.map((draft) => placeDraft(draft, byId)));
  const mined: Mined = { drafts: placed, dropped };
  await writeFinding(history, "mined", mined);
}
