import { groupBy } from "../text/group-by.ts";
import type { History } from "./history.ts";

const MIN_TEMPLATE_SESSIONS = 3;
/** A template's fixed opening and closing are this long together and most of the prompt, or else very long. */
const MIN_FIXED_CHARS = 40;
const LONG_FIXED_CHARS = 150;

interface SdkPrompt {
  session: string;
  id: string;
  text: string;
  wasTemplate: boolean;
  wasTyped: boolean;
  /** Not queued, resent or given on a rejection, as only a person's can be. */
  plain: boolean;
}

/**
 * Settles what no single transcript shows: which chats are stored in two forms, which imported moments are copies, and
 * which sessions a script filled in from a template. It runs before copies are ranked, and returns the sessions that
 * must be arranged again, with those among them whose moments now differ from their file's.
 */
export async function compareSessions(history: History): Promise<{ changed: string[]; corrected: string[] }> {
  const [{ forms, imports, sdk }] = (await history.sql(`
    SELECT EXISTS (FROM raw.moments WHERE via = 'imported') AS imports,
      EXISTS (FROM raw.session_facts WHERE contains(facts, '"form":"')) AS forms,
      (SELECT list(DISTINCT session) FROM raw.session_facts WHERE contains(facts, '"sdk":true')) AS sdk`)) as [
    { forms: boolean; imports: boolean; sdk: string[] | null },
  ];
  const doubled = forms ? await history.query<{ session: string; isCut: boolean }>("history/drop-lesser-forms") : [];
  const matched = imports ? await history.query<{ session: string }>("history/match-imports") : [];
  const prompts = sdk ? await history.query<SdkPrompt>("history/sdk-prompts", { sessions: sdk }) : [];

  const scripted = new Set<string>();
  const typed = new Set<string>();
  const templated = templatedSessions(prompts);
  for (const { session, wasTemplate, wasTyped } of prompts) {
    if (templated.has(session) && wasTyped) scripted.add(session);
    if (!templated.has(session) && wasTemplate) typed.add(session);
  }
  if (scripted.size + typed.size > 0) {
    await history.query("history/mark-templates", { scripted: [...scripted], typed: [...typed] });
  }
  const cut = doubled.filter(({ isCut }) => isCut);
  const corrected = [...[...cut, ...matched].map(({ session }) => session), ...scripted, ...typed];
  return { changed: [...doubled.map(({ session }) => session), ...corrected], corrected };
}

/** The sessions in which every prompt is a template. A person repeats some prompts, but not all. */
function templatedSessions(prompts: SdkPrompt[]): Set<string> {
  const sessions = [...groupBy(prompts, ({ session }) => session)];
  const turns = sessions.flatMap(([, own]) => own.map(({ id, text }, turn) => ({ id, text, turn })));
  const templates = new Set<string>();
  for (const sameTurn of groupBy(turns, ({ turn }) => turn).values()) {
    // A fork's copy is no further use of a template. Sorting brings texts that open alike together.
    const sorted = [...new Map(sameTurn.map((prompt) => [prompt.id, prompt])).values()].sort((a, b) =>
      a.text < b.text ? -1 : Number(a.text > b.text),
    );
    for (let end = MIN_TEMPLATE_SESSIONS; end <= sorted.length; end++) {
      const neighbours = sorted.slice(end - MIN_TEMPLATE_SESSIONS, end);
      if (shareTemplate(neighbours.map(({ text }) => text))) for (const { id } of neighbours) templates.add(id);
    }
  }
  const scripted = sessions.filter(([, own]) => own.every(({ id, plain }) => plain && templates.has(id)));
  return new Set(scripted.map(([session]) => session));
}

function shareTemplate(texts: string[]): boolean {
  const shortest = Math.min(...texts.map(({ length }) => length));
  const agreeAt = (index: number) => texts.every((text) => text.at(index) === texts[0]?.at(index));
  const limit = Math.min(shortest, LONG_FIXED_CHARS);
  let opening = 0;
  while (opening < limit && agreeAt(opening)) opening++;
  let fixed = opening;
  while (fixed < limit && agreeAt(opening - fixed - 1)) fixed++;
  // A person may close different tasks with one standing order, but does not open them alike as well.
  const opensAlike = /\S\s+\S+\s/.test(texts[0]?.slice(0, opening) ?? "") || opening * 2 >= fixed;
  return opensAlike && (fixed >= LONG_FIXED_CHARS || (fixed >= MIN_FIXED_CHARS && fixed * 2 >= shortest));
}
