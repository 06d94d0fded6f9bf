import { byFamily, type Exposure } from "../effect/rates.ts";
import type { Filter } from "../history/filter.ts";
import type { Comparison, Measure, PerCommand, Rate, Split } from "./audit.ts";
import type { Occurrence } from "./matching-commands.ts";
import type { CountedMeasure } from "./measures.ts";
import { estimateRate, estimateRatio, type Unit } from "./rate.ts";
import { during, promptsIn, type Selector } from "./selector.ts";

/** With fewer occurrences in total, even having all of them on one side of the date could be chance. */
const MIN_OCCURRENCES = 5;

/** What rates are counted against. */
export interface Base {
  unit: Unit;
  occurrences: Occurrence[];
  open: Selector;
}

export function ratesPerCommand(measures: CountedMeasure[], base: Base, pattern: string, filter: Filter): PerCommand {
  return {
    pattern,
    commands: { count: base.occurrences.length, open: base.open },
    rates: measures.map(({ kind, name, narrowed, prompts }) => ({
      kind,
      name,
      rate: estimateRate(byFamily(base.occurrences, prompts), promptsIn(filter, narrowed), base.unit),
    })),
  };
}

export function splitRates(measures: CountedMeasure[], base: Base, at: string, filter: Filter): Split {
  function side(period: Filter, includes: (occurrence: Occurrence) => boolean) {
    const within = during(filter, period);
    const occurrences = base.occurrences.filter(includes);
    return {
      figure: { count: occurrences.length, open: { ...base.open, ...within } },
      measure({ prompts, narrowed }: CountedMeasure) {
        const families = byFamily(occurrences, prompts.filter(includes));
        return { families, rate: estimateRate(families, promptsIn(within, narrowed), base.unit) };
      },
    };
  }
  const before = side({ until: at }, (occurrence) => occurrence.at < at);
  const after = side({ since: at }, (occurrence) => occurrence.at >= at);
  const rates = measures.map((measure): Comparison => {
    const [then, now] = [before.measure(measure), after.measure(measure)];
    const named: Measure = { kind: measure.kind, name: measure.name };
    return { ...named, before: then.rate, after: now.rate, ...compareRates(then, now) };
  });
  return { at, before: before.figure, after: after.figure, rates };
}

type Measured = { families: Exposure[]; rate: Rate };

export function compareRates(then: Measured, now: Measured): Pick<Comparison, "ratio" | "change"> {
  const enough = then.rate.interval && now.rate.interval && then.rate.count + now.rate.count >= MIN_OCCURRENCES;
  const ratio = (enough && estimateRatio(then.families, now.families)) || null;
  return { ratio, change: enough ? changeBetween(then.families, now.families) : "too few to tell" };
}

/** The ratio is taken both ways, because it is undefined when the rate that it divides by is zero. */
export function changeBetween(before: Exposure[], after: Exposure[]): Comparison["change"] {
  if ((estimateRatio(before, after)?.high ?? 1) < 1) return "lower";
  return (estimateRatio(after, before)?.high ?? 1) < 1 ? "higher" : "no clear change";
}
