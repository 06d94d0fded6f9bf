import type { History } from "../../history/history.ts";
import { findMoments } from "../../history/moments.ts";
import { likeness, Rarity } from "../../model/likeness.ts";
import { shippedModels } from "../../signals/instructions/models.ts";
import { sentenceSignals } from "../../signals/instructions/sentence-signals.ts";
import { oneLine } from "../../text/terminal-safe.ts";
import type { DeepReading } from "../deep/notes.ts";
import { clearestQuotes } from "./quotes.ts";
import { type FoundTheme, recurs } from "./themes.ts";

/** A theme with this share of its prompts in another is a part of that one. */
const PART_SHARE = 0.5;
const MAX_PROMPTS_QUOTED = 16;
const LIKENESS_WEIGHT = 10;

/**
 * A deep scan's topics and rules as themes, with the offline ones that they leave. The model has read better than the
 * offline classifier, so a subject keeps only the prompts that it has not read.
 */
export async function withDeepThemes(
  history: History,
  deep: DeepReading,
  offline: FoundTheme[],
): Promise<FoundTheme[]> {
  if (deep.notes.length === 0) return offline;
  const ids = [...deep.notes.flatMap(({ moments }) => moments), ...offline.flatMap(({ prompts }) => prompts)];
  const prompts = (await findMoments(history, [...new Set(ids)])).filter(({ kind }) => kind === "prompt");
  const among = (wanted: Set<string>) => prompts.filter(({ id }) => wanted.has(id));
  const read = new Set(deep.readings.map(({ moment }) => moment));
  const topicsFirst = deep.notes.toSorted(
    (a, b) => Number(b.kind === "topic") - Number(a.kind === "topic") || b.moments.length - a.moments.length,
  );
  const found = [
    ...topicsFirst.map(
      ({ summary, moments }): FoundTheme => ({
        title: oneLine(summary),
        titledBy: "model",
        prompts: moments,
        quotes: [],
      }),
    ),
    ...offline.map((theme) =>
      theme.titledBy === "subject" ? { ...theme, prompts: theme.prompts.filter((id) => !read.has(id)) } : theme,
    ),
  ];

  const themes: (FoundTheme & { members: Set<string> })[] = [];
  for (const theme of found) {
    const own = among(new Set(theme.prompts));
    if (!recurs(own)) continue;
    const shared = ({ members }: (typeof themes)[number]) => own.filter(({ id }) => members.has(id)).length;
    const wholes = themes.filter((one) => one.titledBy === "model" && shared(one) >= PART_SHARE * own.length);
    // One prompt can raise two matters, so a small theme within a large one need not be about the same thing.
    const same = wholes.find((one) => shared(one) >= PART_SHARE * one.members.size);
    if (same) for (const { id } of own) same.members.add(id);
    else if (wholes.length === 0 || theme.titledBy === "model") {
      themes.push({ ...theme, members: new Set(own.map(({ id }) => id)) });
    }
  }
  const rarity = new Rarity();
  return themes.map(({ members, ...theme }) => {
    const own = among(members);
    const quotes =
      theme.titledBy === "model"
        ? quotesAbout(theme.title, own, rarity)
        : theme.quotes.filter(({ prompt }) => members.has(prompt));
    return { ...theme, quotes, prompts: own.map(({ id }) => id) };
  });
}

/** From the shortest prompts, which have the least room for another matter. */
function quotesAbout(title: string, prompts: { id: string; text: string | null }[], rarity: Rarity) {
  const wanted = rarity.vector(title);
  const shortest = prompts
    .map(({ id, text }) => ({ id, text: text ?? "" }))
    .sort((a, b) => a.text.length - b.text.length)
    .slice(0, MAX_PROMPTS_QUOTED);
  return clearestQuotes(
    shortest.flatMap(({ id, text }) =>
      sentenceSignals({ text, opensSession: false }, shippedModels()).map((signal) => ({
        prompt: id,
        text: signal.clauseOf ?? signal.text,
        merit:
          signal.wording -
          Math.max(signal.remark, signal.routine, 0) +
          LIKENESS_WEIGHT * likeness(wanted, rarity.vector(signal.text)),
      })),
    ),
  );
}
