import { partition } from "es-toolkit";
import { rateOf, total } from "../effect/rates.ts";
import type { Filter } from "../history/filter.ts";
import { groupBy } from "../text/group-by.ts";
import type { Progress, Standing } from "./audit.ts";
import { direction, estimateRate, isEnoughToAnswer } from "./rate.ts";
import { during, promptsIn } from "./selector.ts";
import { type Basis, perFamily, type Tally } from "./tallies.ts";

/** The later half of the prompts against the earlier. The date is never chosen for the difference that it shows. */
export function progressOf(tallies: Tally[], { halfway, compared }: Basis, filter: Filter): Progress | null {
  if (halfway === null) return null;
  const half = (isLate: boolean) => perFamily(tallies.filter(({ late }) => late === isLate));
  const open = (period: Filter) => promptsIn(during(filter, period), { pushback: true, ...compared });
  const [early, late] = [half(false), half(true)];
  return {
    at: halfway,
    before: estimateRate(early, open({ until: halfway })),
    after: estimateRate(late, open({ since: halfway })),
    enough: isEnoughToAnswer(early) && isEnoughToAnswer(late),
    change: direction(early, late),
  };
}

/** How the model, or the agent, with the most pushback stands against the others. */
export function standingOf(by: Standing["by"], tallies: Tally[], { compared }: Basis, filter: Filter): Standing {
  const named = groupBy(
    tallies.filter((tally) => tally[by] !== "unknown"),
    (tally) => tally[by],
  );
  const all = Array.from(named, ([name, own]) => ({ name, families: perFamily(own) }));
  const [ranked, tooFew] = partition(all, ({ families }) => isEnoughToAnswer(families));
  ranked.sort((a, b) => rateOf(total(b.families)) - rateOf(total(a.families)));
  const rated = ({ name, families }: (typeof all)[number]) => ({
    name,
    pushback: estimateRate(families, promptsIn(filter, { [by]: name, pushback: true, ...compared })),
  });
  const [top, ...others] = ranked;
  const pairs = (ranked.length * others.length) / 2;
  const isBelowTop = (tests: number) => (other: (typeof ranked)[number]) =>
    top !== undefined && direction(other.families, top.families, tests) === "up";
  // To be above all the others is one claim. To be above some is picked from every pair.
  const above = others.every(isBelowTop(1)) ? others : others.filter(isBelowTop(pairs));
  return {
    by,
    used: [...named.keys()],
    compared: ranked.map(rated),
    tooFew: tooFew.map(rated).sort((a, b) => b.pushback.of - a.pushback.of),
    above: above.map(({ name }) => name),
  };
}
