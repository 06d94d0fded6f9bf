import { memoize } from "es-toolkit";
import { countFamilies } from "../../../history/families/count-families.ts";
import { isNegated } from "../language/terms.ts";
import { ROUTINE } from "../language/vocabulary.ts";
import type { Requests } from "../requests.ts";
import type { SaidClause } from "../said.ts";
import type { Group } from "./groups.ts";
import { isPutAsRule } from "./plain-rule.ts";
import { isCraft, shareOf, TRAITS } from "./traits.ts";
import { lengthOf } from "./usage.ts";

const MAX_SAMPLE = 24;
// Two clauses out of two say less than ten out of ten.
const DOUBT_IN_CLAUSES = 0.5;
// A practice's clauses need no word in common, so it is given the values of a fair group.
const PRACTICE = { cohesion: 0.6, asking: 0.8 };

interface Measured extends Group {
  sample: SaidClause[];
  families: number;
  cohesion: number;
  requests: Requests;
}

const mean = <Item>(items: Item[], value: (item: Item) => number) =>
  items.reduce((sum, item) => sum + value(item), 0) / items.length;
const distinct = <Item>(items: Item[], key: (item: Item) => unknown) => new Set(items.map(key)).size;
const usesOf = ({ terms, requests }: Measured) => terms.map(requests.usage.of);

const OF_THE_GROUP: Record<string, (group: Measured) => number | boolean> = {
  families: ({ families }) => Math.log(families),
  onlyTwo: ({ clauses }) => clauses.length === 2,
  familiesInHistory: ({ requests }) => Math.log(requests.families),
  // One task can fill several conversations in a day.
  daysPerFamily: ({ clauses, families }) =>
    Math.log(distinct(clauses, ({ prompt }) => Math.floor(prompt.day)) / families),
  asRuleTwice: ({ sample }) => countFamilies(sample.filter(isPutAsRule).map(({ prompt }) => prompt)) > 1,
  cohesion: ({ cohesion }) => cohesion,
  cohesionByFamilies: ({ cohesion, families }) => cohesion * Math.log(families),
  samePrompt: ({ sample }) => 1 - distinct(sample, ({ prompt }) => prompt.text) / sample.length,
  clauseLength: ({ sample }) => mean(sample, ({ terms }) => Math.log(terms.length)),
  promptLength: ({ sample }) => mean(sample, ({ prompt }) => Math.log(prompt.text.length)),
  practice: ({ terms }) => terms.length === 0,
  oneTerm: ({ terms }) => terms.length === 1,
  keyCraft: ({ terms }) => shareOf(terms, isCraft),
  keyRoutine: ({ terms }) => shareOf(terms, (term) => ROUTINE.has(term)),
  keyAllRoutine: ({ terms }) => shareOf(terms, (term) => ROUTINE.has(term)) === 1,
  keyNegated: ({ terms }) => shareOf(terms, isNegated),
  keyAsking: (group) =>
    group.terms.length === 0
      ? PRACTICE.asking
      : Math.min(...usesOf(group).map(({ asking, all }) => (asking + 1) / (all + 2))),
  keyBound: (group) =>
    group.terms.length === 2 && Math.log(group.clauses.length / Math.max(...usesOf(group).map(({ all }) => all))),
};

export const FEATURE_NAMES = [...Object.keys(TRAITS), ...Object.keys(OF_THE_GROUP)];

/** Gives a group's features, in the order of FEATURE_NAMES. */
export function featureReader(requests: Requests): (group: Group) => number[] {
  const [traits, ofTheGroup] = [Object.values(TRAITS), Object.values(OF_THE_GROUP)];
  const traitsOf = memoize((clause: SaidClause) => traits.map((trait) => Number(trait(clause))));
  const weightsOf = memoize(({ terms }: SaidClause) => {
    const length = lengthOf(terms, requests.usage);
    return terms.map((term) => requests.usage.of(term).rarity / length);
  });
  return ({ terms, clauses }) => {
    const step = Math.ceil(clauses.length / MAX_SAMPLE);
    const sample = step === 1 ? clauses : clauses.filter((_, at) => at % step === 0);
    const features = traits.map(() => 0);
    for (const clause of sample) {
      traitsOf(clause).forEach((value, at) => {
        features[at] = (features[at] ?? 0) + value / (sample.length + DOUBT_IN_CLAUSES);
      });
    }
    const families = countFamilies(clauses.map(({ prompt }) => prompt));
    const cohesion = terms.length === 0 ? PRACTICE.cohesion : cohesionOf(sample, weightsOf);
    const measured = { terms, clauses, sample, families, cohesion, requests };
    for (const feature of ofTheGroup) features.push(Number(feature(measured)));
    return features;
  };
}

/** The root of the mean cosine over all pairs, which the length of the vectors' sum gives without pairing them. */
function cohesionOf(clauses: SaidClause[], weightsOf: (clause: SaidClause) => number[]): number {
  const sum = new Map<string, number>();
  for (const clause of clauses) {
    const weights = weightsOf(clause);
    for (const [at, term] of clause.terms.entries()) sum.set(term, (sum.get(term) ?? 0) + (weights[at] ?? 0));
  }
  let squares = 0;
  for (const weight of sum.values()) squares += weight ** 2;
  return Math.sqrt(Math.max(0, squares - clauses.length) / (clauses.length * (clauses.length - 1)));
}
