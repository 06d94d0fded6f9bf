import { isSelected } from "../history/filter.ts";
import type { History } from "../history/history.ts";
import type { Prompt } from "../history/moments.ts";
import { readThemes } from "../mining/themes/themes.ts";
import { UserError } from "../text/user-error.ts";
import { ANY_REQUEST, readMinedRequests } from "./requests.ts";
import { anyWordOf, phraseFinder, spokenText } from "./say-phrase.ts";
import { NO_THEME, type PromptSelector } from "./selector.ts";
import { withoutSkill } from "./skills.ts";

/** Those of the prompts that a selector picks. */
export async function selectPrompts(history: History, prompts: Prompt[], selector: PromptSelector): Promise<Prompt[]> {
  const judged = selector.offline ? await judgedOffline(history, prompts) : prompts;
  let picked = judged.filter((prompt) => isSelected(prompt, selector) && hasMarks(prompt, selector));
  if (selector.theme !== undefined) picked = picked.filter(await themeTest(history, selector.theme));
  if (selector.request !== undefined) picked = among(picked, await promptsOfRequest(history, selector.request));
  if (selector.phrases?.length) picked = saying(picked, selector.phrases);
  if (selector.withoutSkill !== undefined)
    picked = among(picked, await withoutSkill(history, selector.withoutSkill, picked));
  return picked;
}

async function judgedOffline(history: History, prompts: Prompt[]): Promise<Prompt[]> {
  const rows = await history.query<Pick<Prompt, "id" | "verdict" | "repeat">>("audit/offline-verdicts");
  const offline = new Map(rows.map((row) => [row.id, { ...row, judge: "offline" as const, topic: null }]));
  return prompts.map((prompt) => ({ ...prompt, ...offline.get(prompt.id) }));
}

async function themeTest(history: History, wanted: string): Promise<(prompt: Prompt) => boolean> {
  const themes = (await readThemes(history)).filter(({ id }) => wanted === NO_THEME || id === wanted);
  if (themes.length === 0 && wanted !== NO_THEME) {
    throw new UserError(`no theme has the id ${wanted}.\nThe ids are shown by: toldyou audit`);
  }
  const members = new Set(themes.flatMap(({ prompts }) => prompts));
  return ({ id }) => members.has(id) !== (wanted === NO_THEME);
}

function hasMarks({ verdict, repeat, model, via }: Prompt, selector: PromptSelector): boolean {
  if (selector.withReplies && via === "history") return false;
  if ((selector.pushback && verdict === "none") || (selector.repeat && !repeat)) return false;
  if (selector.model !== undefined && selector.model !== (model ?? "unknown")) return false;
  return verdict === (selector.verdict ?? verdict);
}

function among(prompts: Prompt[], ids: Set<string>): Prompt[] {
  return prompts.filter(({ id }) => ids.has(id));
}

function saying(prompts: Prompt[], phrases: string[]): Prompt[] {
  const anyWord = new RegExp(anyWordOf(phrases), "iu");
  const finders = phrases.map(phraseFinder);
  return prompts.filter(({ text, pasted }) => {
    if (!anyWord.test(text)) return false;
    const spoken = spokenText(text, pasted);
    return finders.some((finds) => finds(spoken));
  });
}

async function promptsOfRequest(history: History, request: string): Promise<Set<string>> {
  const requests = (await readMinedRequests(history)).filter(({ id }) => request === ANY_REQUEST || id === request);
  if (requests.length === 0 && request !== ANY_REQUEST) {
    throw new UserError(`nothing that you keep typing has the id ${request}.\nThe ids are shown by: toldyou audit`);
  }
  return new Set(requests.flatMap(({ prompts }) => prompts));
}
