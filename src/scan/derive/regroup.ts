import type { History } from "../../history/history.ts";
import { findMoments } from "../../history/moments.ts";
import { mineCommands } from "../../mining/commands/mine-commands.ts";
import { withDeepDrafts } from "../../mining/deep/deep-drafts.ts";
import type { DeepReading } from "../../mining/deep/notes.ts";
import type { Draft, Finding, Mined, PlacedDraft } from "../../mining/draft.ts";
import { keepingOne, readMined } from "../../mining/findings.ts";
import { mineInstructions } from "../../mining/instructions/mine-instructions.ts";
import { mineMistakes } from "../../mining/mistakes/mine-mistakes.ts";
import { placeDraft } from "../../mining/place-draft.ts";
import { rank } from "../../mining/rank.ts";
import { mineTags } from "../../mining/tags/mine-tags.ts";
import { mineThemes, publishThemes } from "../../mining/themes/mine-themes.ts";
import { shortId } from "../../text/short-id.ts";

/** Each tier, with the table of signals that it reads. */
const TIERS = [
  { name: "tags", reads: "tags", mine: mineTags },
  { name: "mistakes", reads: "failures", mine: mineMistakes },
  { name: "instructions", reads: "sentences", mine: mineSentences },
  { name: "commands", reads: "sentences", mine: mineCommands },
];

async function mineSentences(history: History): Promise<Finding> {
  const { grouping, ...finding } = await mineInstructions(history);
  await mineThemes(history, grouping);
  return finding;
}

/** From the stored signals to ranked drafts. A tier none of whose sessions has changed keeps what it found. */
export async function regroup(history: History, deep: DeepReading): Promise<Mined> {
  const findings: Finding[] = [];
  for (const { name, reads, mine } of TIERS) {
    const inputs = await history.sql(`
      SELECT sum(hash(id, revision, family, project))::VARCHAR, (SELECT sum(hash(prompt, verdict))::VARCHAR FROM raw.relabels)
      FROM raw.sessions WHERE id IN (SELECT session FROM raw.${reads})`);
    findings.push(await keepingOne(history, `tier ${name}`, inputs, () => mine(history)));
  }
  const { drafts, dropped } = await withDeepDrafts(history, deep, {
    drafts: findings.flatMap((finding) => finding.drafts),
    dropped: findings.flatMap((finding) => finding.dropped),
  });
  await publishThemes(history, deep, drafts);
  return { drafts: rank(await place(history, drafts)), dropped };
}

/** Intake and reading the evidence are slow, so a draft whose words and evidence are as they were keeps its placing. */
async function place(history: History, drafts: Draft[]): Promise<PlacedDraft[]> {
  const before = new Map((await readMined(history)).drafts.map((placed) => [placed.key, placed]));
  const ids = drafts.flatMap(({ evidence }) => evidence);
  const rows = await history.query<{ id: string; state: string }>("history/moment-states", { ids });
  const states = new Map(rows.map(({ id, state }) => [id, state]));
  const keyed = drafts.map((draft) => {
    // Any new prompt moves every instruction's score a little.
    const lasting = [{ ...draft, score: undefined }, draft.evidence.map((id) => states.get(id))];
    return { draft, key: shortId(JSON.stringify(lasting)) };
  });
  const unplaced = keyed.flatMap(({ draft, key }) => (before.has(key) ? [] : draft.evidence));
  const moments = unplaced.length > 0 ? await findMoments(history, unplaced) : [];
  const byId = new Map(moments.map((moment) => [moment.id, moment]));
  return keyed.map(({ draft, key }) => {
    const placed = before.get(key) ?? { ...placeDraft(draft, byId), key };
    return { ...placed, candidate: { ...placed.candidate, score: draft.score } };
  });
}
