import type { History } from "../../history/history.ts";
import { findMoments } from "../../history/moments.ts";
import { withDeepDrafts } from "../../mining/deep/deep-drafts.ts";
import type { DeepReading } from "../../mining/deep/notes.ts";
import type { Finding, Mined } from "../../mining/draft.ts";
import { keeping } from "../../mining/findings.ts";
import { mineInstructions } from "../../mining/instructions/mine-instructions.ts";
import { mineMistakes } from "../../mining/mistakes/mine-mistakes.ts";
import { placeDraft } from "../../mining/place-draft.ts";
import { rank } from "../../mining/rank.ts";
import { mineTags } from "../../mining/tags/mine-tags.ts";

/** Each tier, with the table of signals that it reads. */
const TIERS = { tags: mineTags, failures: mineMistakes, sentences: mineInstructions };

/** From the stored signals to ranked drafts. A tier none of whose sessions has changed keeps what it found. */
export async function regroup(history: History, deep: DeepReading): Promise<Mined> {
  const findings: Finding[] = [];
  for (const [table, mine] of Object.entries(TIERS)) {
    const inputs = await history.sql(`
      SELECT sum(hash(id, revision, family, project))::VARCHAR, (SELECT sum(hash(prompt, verdict))::VARCHAR FROM raw.relabels)
      FROM raw.sessions WHERE id IN (SELECT session FROM raw.${table})`);
    findings.push(...(await keeping(history, table, inputs, JSON.stringify, async () => [await mine(history)])));
  }
  const { drafts, dropped } = await withDeepDrafts(history, deep, {
    drafts: findings.flatMap((finding) => finding.drafts),
    dropped: findings.flatMap((finding) => finding.dropped),
  });
  const moments = await findMoments(
    history,
    drafts.flatMap(({ evidence }) => evidence),
  );
  const byId = new Map(moments.map((moment) => [moment.id, moment]));
  return { drafts: rank(drafts.map((draft) => placeDraft(draft, byId))), dropped };
}
