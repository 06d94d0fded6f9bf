import { countFamilies } from "../../history/families/count-families.ts";
import type { History } from "../../history/history.ts";
import { readFinding } from "../findings.ts";

export const THEMES = "themes";
export const LEAST_THEME_PROMPTS = 3;

/** Some people work in one long conversation, so several prompts of one are enough. */
export const recurs = (prompts: { family: string }[]) =>
  prompts.length >= LEAST_THEME_PROMPTS || countFamilies(prompts) > 1;

/** One of the person's own sentences. */
export interface Quote {
  prompt: string;
  text: string;
}

/** Pushback and reminders about one thing, over the whole history. Its text is untrusted. */
export interface StoredTheme {
  /** From its first prompt, so that it outlasts new evidence and a new title. */
  id: string;
  title: string;
  /** Who worded the title. `subject` is one of toldyou's own, and `model` a deep scan's. */
  titledBy: "person" | "subject" | "model";
  /** Clearest first. */
  quotes: Quote[];
  /** Oldest first. */
  prompts: string[];
}

export interface FoundTheme extends Omit<StoredTheme, "id"> {
  /** Most of its prompts are no pushback. */
  onlyReminds?: boolean;
}

/** Largest first. */
export async function readThemes(history: History): Promise<StoredTheme[]> {
  return (await readFinding<StoredTheme[]>(history, THEMES)) ?? [];
}
