import { intersection } from "es-toolkit";
import type { History } from "../../history/history.ts";
import { shippedModels } from "../../signals/instructions/models.ts";
import { shortId } from "../../text/short-id.ts";
import type { DeepReading } from "../deep/notes.ts";
import { readFinding, remembering, writeFinding } from "../findings.ts";
import type { Grouping } from "../instructions/regroup.ts";
import { withDeepThemes } from "./deep-themes.ts";
import { subjectThemes } from "./subject-themes.ts";
import { type FoundTheme, type StoredTheme, THEMES } from "./themes.ts";
import { wordedThemes } from "./worded-themes.ts";

const OFFLINE_THEMES = "offline themes";
const ID_CHARS = 6;

/** It starts from the instruction tier's grouping, and so runs only when that does. */
export async function mineThemes(history: History, grouping: Grouping): Promise<void> {
  const themes = await remembering(history, "themes", (remember) => {
    const models = { ...shippedModels(), remember };
    return withoutDoubles([...wordedThemes(grouping, models), ...subjectThemes(grouping.prompts, remember)]);
  });
  await writeFinding(history, OFFLINE_THEMES, themes);
}

/** A matter can be found both by its words and as a subject. The larger theme then stands for both. */
function withoutDoubles(themes: FoundTheme[]): FoundTheme[] {
  const kept: FoundTheme[] = [];
  for (const theme of themes.toSorted((a, b) => b.prompts.length - a.prompts.length)) {
    const holdsMost = ({ prompts }: FoundTheme) => intersection(prompts, theme.prompts).length * 2 > theme.prompts.length;
    if (!kept.some(holdsMost)) kept.push(theme);
  }
  return kept;
}

export async function publishThemes(history: History, deep: DeepReading): Promise<void> {
  const offline = (await readFinding<FoundTheme[]>(history, OFFLINE_THEMES)) ?? [];
  await writeFinding(history, THEMES, named(await withDeepThemes(history, deep, offline)));
}

/** Largest first. Themes that begin with the same prompt are told apart by their titles. */
function named(themes: FoundTheme[]): StoredTheme[] {
  const starts = themes.map(({ titledBy, title, prompts }) => (titledBy === "subject" ? title : (prompts[0] ?? "")));
  return themes
    .map((theme, at) => {
      const start = starts[at] ?? "";
      const id = shortId("theme", start, starts.indexOf(start) === at ? "" : theme.title).slice(0, ID_CHARS);
      return { id, ...theme };
    })
    .sort((a, b) => b.prompts.length - a.prompts.length);
}
