import type { History } from "../../history/history.ts";
import { shortId } from "../../text/short-id.ts";
import type { DeepReading } from "../deep/notes.ts";
import type { Draft } from "../draft.ts";
import { readFinding, writeFinding } from "../findings.ts";
import type { Grouping } from "../instructions/regroup.ts";
import { withDeepThemes } from "./deep-themes.ts";
import { withSubjects } from "./subject-themes.ts";
import { type FoundTheme, type StoredTheme, THEMES } from "./themes.ts";
import { wordedThemes } from "./worded-themes.ts";

const OFFLINE_THEMES = "offline themes";
const ID_CHARS = 6;

/** It starts from the instruction tier's grouping, and so runs only when that does. */
export async function mineThemes(history: History, grouping: Grouping): Promise<void> {
  await writeFinding(history, OFFLINE_THEMES, await withSubjects(history, grouping.prompts, wordedThemes(grouping)));
}

/** A task that is typed again and again is offered as a command, and is nothing that the person corrects. */
export async function publishThemes(history: History, deep: DeepReading, drafts: Draft[]): Promise<void> {
  const tasks = new Set(drafts.flatMap(({ kind, evidence }) => (kind === "command" ? evidence : [])));
  const isTask = ({ onlyReminds, prompts }: FoundTheme) =>
    onlyReminds && prompts.filter((id) => tasks.has(id)).length * 2 > prompts.length;
  const offline = ((await readFinding<FoundTheme[]>(history, OFFLINE_THEMES)) ?? []).filter((theme) => !isTask(theme));
  await writeFinding(history, THEMES, named(await withDeepThemes(history, deep, offline)));
}

/** Largest first. Themes that begin with the same prompt are told apart by their titles. */
function named(themes: FoundTheme[]): StoredTheme[] {
  const starts = themes.map(({ titledBy, title, prompts }) => (titledBy === "subject" ? title : (prompts[0] ?? "")));
  return themes
    .map(({ onlyReminds: _, ...theme }, at) => {
      const start = starts[at] ?? "";
      const id = shortId("theme", start, starts.indexOf(start) === at ? "" : theme.title).slice(0, ID_CHARS);
      return { id, ...theme };
    })
    .sort((a, b) => b.prompts.length - a.prompts.length);
}
