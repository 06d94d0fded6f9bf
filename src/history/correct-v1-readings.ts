// Version 1's readers made mistakes that reading again would mend, but most of its transcripts are gone by now.
import { groupBy } from "../text/group-by.ts";
import { shortId } from "../text/short-id.ts";
import { questionAnswers, typedPrompt } from "../text/typed-text.ts";
import { timedId } from "../transcripts/moments/keys.ts";
import { storableAutomated, storablePrompt } from "../transcripts/moments/recorder.ts";
import { IMPORTED_TURN } from "../transcripts/readers/codex/row.ts";
import { projectRoot, UNTRUSTED_TAG } from "../transcripts/readers/gemini.ts";
import type { History } from "./history.ts";

/** How many turns with no prompt may lie between two imported prompts. */
const MAX_SKIPPED_TURNS = 20;

interface StoredPrompt {
  row: number;
  source: number;
  agent: string;
  id: string;
  line: number;
  text: string;
  via: string;
}

/** Corrects the stored rows of a version 1 history, as far as they show the fault. Returns the new id for each old one. */
export async function correctReadings(history: History): Promise<Map<string, string>> {
  const copies = await history.query<{ id: string; original: string }>("schema/v1-gemini-copies");
  const prompts = await history.sql<StoredPrompt>(`
    SELECT m.rowid AS row, m.source, f.agent, m.id, m.line, m.text, m.via
    FROM raw.moments m JOIN raw.sources f ON f.id = m.source
    WHERE m.kind = 'prompt' ORDER BY m.source, m.position`);
  const geminiFiles = await history.sql<{ id: number; file: string }>(
    "SELECT id, file FROM raw.sources WHERE agent = 'gemini'",
  );
  const imports = importsIn(prompts);
  await history.query("schema/v1-readings", {
    prompts: prompts.flatMap(corrected),
    imports,
    roots: geminiFiles.map(({ id, file }) => ({ source: id, cwd: projectRoot(file) })),
    wrapper: UNTRUSTED_TAG.source,
  });

  const renamed = await renameMoments(history);
  for (const { id, original } of copies) renamed.set(id, renamed.get(original) ?? original);
  return renamed;
}

function corrected({ row, text: stored, via }: StoredPrompt) {
  const { text, pasted } = typedPrompt(stored);
  if (text === stored && !pasted) return [];
  if (!text) {
    const reason = stored.startsWith("Automation: ") ? "scheduled" : "harness";
    return [{ row, kind: "automated", text: storableAutomated(stored), via: reason }];
  }
  const stillTyped = { row, kind: "prompt", text: storablePrompt(text), via: questionAnswers(stored) ? "answer" : via };
  return [pasted ? { ...stillTyped, pasted: storablePrompt(pasted) } : stillTyped];
}

/**
 * The Codex files that open with imported turns, and the line at which those end. No turn id was stored, but each
 * prompt's id is a hash of its turn id and its text, so a guess at the turn can be checked.
 */
function importsIn(prompts: StoredPrompt[]): { source: number; end: number | undefined }[] {
  const codexPrompts = prompts.filter(({ agent }) => agent === "codex");
  return [...groupBy(codexPrompts, ({ source }) => source)].flatMap(([source, own]) => {
    const isInTurn = ({ id, text }: StoredPrompt, turn: number) =>
      id === shortId("codex", `user ${shortId(`${IMPORTED_TURN}${turn} ${text}`)} 1`);
    let lastTurn = 0;
    let imported = 0;
    // A prompt whose text was redacted cannot be checked, and takes after the next that can.
    for (const [index, prompt] of own.entries()) {
      if (index - imported > MAX_SKIPPED_TURNS) break;
      const turns = Array.from({ length: MAX_SKIPPED_TURNS }, (_, step) => lastTurn + step + 1);
      const turn = turns.find((guess) => isInTurn(prompt, guess));
      if (turn !== undefined) [lastTurn, imported] = [turn, index + 1];
    }
    return imported > 0 ? { source, end: own[imported]?.line } : [];
  });
}

/** Gives ids that may recur in other sessions their new form. A sighting that counted passes on its decisions. */
async function renameMoments(history: History): Promise<Map<string, string>> {
  const moments = await history.sql<{ source: number; session: string; id: string; agent: string; timeMs: number }>(`
    SELECT m.source, m.session, m.id, f.agent, epoch_ms(m.time) AS "timeMs"
    FROM raw.moments m JOIN raw.sources f ON f.id = m.source
    WHERE f.agent IN ('gemini', 'copilot')
      OR (m.copied AND m.source IN (SELECT source FROM raw.moments WHERE via = 'imported'))
    ORDER BY m.standing DESC`);
  const renames = moments.map(({ source, session, id, agent, timeMs }) => ({
    source,
    id,
    renamed: agent === "codex" ? shortId(id, session) : timedId(id, timeMs),
  }));
  await history.query("schema/v1-rename-moments", { renames });
  return new Map(renames.map(({ id, renamed }) => [id, renamed]));
}
