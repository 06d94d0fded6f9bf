import { countBy, sumBy } from "es-toolkit";
import { countFamilies } from "../history/families/count-families.ts";
import type { Filter } from "../history/filter.ts";
import type { History } from "../history/history.ts";
import { readThemes, recurs, type StoredTheme } from "../mining/themes/themes.ts";
import type { Theme } from "./audit.ts";
import { MIN_PROMPTS_DRAWN } from "./groups.ts";
import { direction, MIN_OCCURRENCES_TO_ANSWER, per100 } from "./rate.ts";
import { promptsIn } from "./selector.ts";
import { type Basis, perFamily, readBasis, readTallies, type Tally, TREND_SLICES } from "./tallies.ts";

const MAX_QUOTES = 3;

interface Member {
  id: string;
  file: string;
  line: number;
  family: string;
  at: string;
  pushback: boolean;
  deepRead: boolean;
  listed: boolean;
  slice: number;
}

/**
 * The themes that recur in the table `audited`, largest first, and how many prompts of
 * pushback are in any theme.
 */
export async function countThemes(
  history: History,
  filter: Filter,
  known?: { basis: Basis; tallies: Tally[] },
): Promise<{ themes: Theme[]; covered: number }> {
  const basis = known?.basis ?? (await readBasis(history));
  const tallies = known?.tallies ?? (await readTallies(history, basis));
  const stored = await readThemes(history);
  const ids = stored.flatMap(({ prompts }) => prompts);
  const rows = await history.query<Member>("audit/theme-prompts", { ids, slices: TREND_SLICES });
  const byId = new Map(rows.map((row) => [row.id, row]));
  const themes = stored.flatMap((theme): Theme | [] => {
    const members = theme.prompts.flatMap((id) => byId.get(id) ?? []).sort((a, b) => a.at.localeCompare(b.at));
    const [first, last, families] = [members[0], members.at(-1), countFamilies(members)];
    if (!first || !last || !recurs(members)) return [];
    const { id, title, titledBy, quotes } = theme;
    return {
      id,
      title,
      titledBy,
      prompts: members.length,
      families,
      pushback: members.filter(({ pushback }) => pushback).length,
      first: first.at,
      last: last.at,
      quotes: quotes.flatMap(({ prompt, text }) => (byId.has(prompt) ? text : [])).slice(0, MAX_QUOTES),
      ...trendOf(theme, members, tallies, basis, stored.length),
      times: { count: members.length, open: promptsIn(filter, { theme: id }) },
      evidence: members.map(({ id, file, line }) => ({ id, file, line })),
    };
  });
  return {
    themes: themes.sort((a, b) => b.prompts - a.prompts || b.families - a.families),
    covered: rows.filter(({ pushback }) => pushback).length,
  };
}

/** A theme is counted against the prompts in which it could have been found: a model's, in those that it has read. */
function trendOf({ titledBy }: StoredTheme, members: Member[], tallies: Tally[], { halfway }: Basis, themes: number) {
  const wasSearched = ({ deepRead }: { deepRead: boolean }) =>
    titledBy === "person" || deepRead === (titledBy === "model");
  const [base, found] = [tallies.filter(wasSearched), members.filter((one) => !one.listed && wasSearched(one))];
  // Most themes are too small for any test, and a history has hundreds.
  const isTestable = found.length >= MIN_OCCURRENCES_TO_ANSWER;
  const half = (isLate: boolean) => {
    const counts = countBy(
      found.filter(({ at }) => at >= (halfway ?? "") === isLate),
      ({ family }) => family,
    );
    return perFamily(
      base.filter(({ late }) => late === isLate),
      (family) => counts[family] ?? 0,
    );
  };
  return {
    change: isTestable ? direction(half(false), half(true), themes) : ("cannot tell" as const),
    trend: Array.from({ length: TREND_SLICES }, (_, index) => {
      const prompts = sumBy(base, ({ slice, prompts }) => (slice === index ? prompts : 0));
      return prompts < MIN_PROMPTS_DRAWN ? null : per100(found.filter(({ slice }) => slice === index).length / prompts);
    }),
  };
}
