import { chunk, sum } from "simple-statistics";
import { groupBy } from "../text/group-by.ts";

/** What happened in one family, on one side of the day that a rule came into force. */
export interface Exposure {
  opportunities: number;
  recurrences: number;
}

export interface Interval {
  low: number;
  high: number;
}

/** Recurrences per opportunity, with a 90% interval. Null without opportunities. */
export interface Period extends Exposure {
  families: number;
  familiesWithRecurrence: number;
  rate: number | null;
  interval: Interval | null;
}

const Z_90 = 1.645;
const FAMILIES_IN_A_STRETCH = [1, 3, 6];
const MIN_STRETCHES = 4;

export function total(families: Exposure[]): Exposure {
  return {
    opportunities: sum(families.map(({ opportunities }) => opportunities)),
    recurrences: sum(families.map(({ recurrences }) => recurrences)),
  };
}

export function rateOf({ opportunities, recurrences }: Exposure): number {
  return opportunities > 0 ? recurrences / opportunities : 0;
}

/**
 * How many recurrences carry the information of one independent event. They clump inside a family, and in runs of
 * families (a week on one task), so the scatter is measured at several lengths and the widest counts.
 */
export function clumping(...periods: Exposure[][]): number {
  const { recurrences } = total(periods.flat());
  if (recurrences === 0) return 1;
  const scatterAt = (length: number) => sum(periods.map((families) => scatter(families, length)));
  return Math.max(1, ...FAMILIES_IN_A_STRETCH.map((length) => scatterAt(length) / recurrences));
}

function scatter(families: Exposure[], length: number): number {
  const stretches = chunk(families, length).map(total);
  if (length > 1 && stretches.length < MIN_STRETCHES) return scatter(families, 1);
  if (stretches.length < 2) return 0;
  const rate = rateOf(total(families));
  const squares = stretches.map(({ opportunities, recurrences }) => (recurrences - rate * opportunities) ** 2);
  return (sum(squares) * stretches.length) / (stretches.length - 1);
}

/** The interval is the score interval of a Poisson count, widened by the clumping. */
export function periodOf(families: Exposure[], ceiling = 1, leastClumping = 1): Period {
  const all = total(families);
  const familiesWithRecurrence = families.filter(({ recurrences }) => recurrences > 0).length;
  const counts = { ...all, families: families.length, familiesWithRecurrence };
  if (all.opportunities === 0) return { ...counts, rate: null, interval: null };
  const clump = Math.max(leastClumping, clumping(families));
  const root = Math.sqrt(all.recurrences / clump + Z_90 ** 2 / 4);
  const bound = (side: number) => Math.min(ceiling, (clump * (root + (side * Z_90) / 2) ** 2) / all.opportunities);
  return { ...counts, rate: rateOf(all), interval: { low: bound(-1), high: bound(1) } };
}

/**
 * The rate after over the rate before, with a 90% interval: Wilson's, on the share of recurrences that came after.
 * Undefined without a recurrence before or an opportunity after.
 */
export function rateRatio(
  before: Exposure[],
  after: Exposure[],
  leastClumping = 1,
): ({ value: number } & Interval) | undefined {
  const [then, now] = [total(before), total(after)];
  if (then.recurrences === 0 || now.opportunities === 0) return undefined;
  const share = now.recurrences / (then.recurrences + now.recurrences);
  const slack = (Z_90 ** 2 * Math.max(leastClumping, clumping(before, after))) / (then.recurrences + now.recurrences);
  const margin = Math.sqrt(slack * share * (1 - share) + slack ** 2 / 4);
  const ratioAt = (part: number) => ((part / (1 - part)) * then.opportunities) / now.opportunities;
  const bound = (side: number) => ratioAt(Math.max(0, share + slack / 2 + side * margin) / (1 + slack));
  return { value: ratioAt(share), low: bound(-1), high: bound(1) };
}

type Dated = { family: string } & ({ at: string } | { atMs: number });

/** Each family's counts, oldest first: by its last recurrence, or else by its last opportunity. */
export function byFamily(opportunities: Dated[], recurrences: Dated[]): Exposure[] {
  const opportunitiesIn = groupBy(opportunities, ({ family }) => family);
  const recurrencesIn = groupBy(recurrences, ({ family }) => family);
  const families = [...new Set([...opportunitiesIn.keys(), ...recurrencesIn.keys()])].sort().map((family) => {
    const [could = [], did = []] = [opportunitiesIn.get(family), recurrencesIn.get(family)];
    const times = (did.length > 0 ? did : could).map((one) => ("atMs" in one ? one.atMs : Date.parse(one.at)));
    const lastMs = times.reduce((one, other) => Math.max(one, other));
    return { lastMs, opportunities: could.length, recurrences: did.length };
  });
  return families.sort((one, other) => one.lastMs - other.lastMs);
}
