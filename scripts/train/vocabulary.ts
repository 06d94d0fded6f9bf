import { type Features, GROUPS, type Group } from "../../src/signals/pushback/linear.ts";

/** A feature that fewer owners share could be one project's jargon, or something private. */
const MIN_OWNERS = 3;

/** How freely each group's weights may grow. */
const GROUP_FREEDOM: Record<Group, number> = { cue: 1.2, context: 1.8, detail: 0.4, word: 0.8, reply: 0.35 };
const SMOOTHING_SIGHTINGS = 10;
const BASE_FREEDOM = 0.5;

export interface Example {
  features: Features;
  /** 0 is the ordinary outcome. */
  outcome: 0 | 1 | 2;
  /** A written example has none, so it adds nothing to the vocabulary. */
  owner?: string;
  weight: number;
}

export interface Term {
  index: number;
  /** The spread of the weight's prior. */
  freedom: number;
}

export type Vocabulary = Map<Group, Map<string, Term>>;

/** Most words mean nothing, so one that leans to either side gets more freedom (as in Wang and Manning's NBSVM). */
export function vocabularyOf(examples: Example[]): Vocabulary {
  const total = (some: Example[]) => some.reduce((sum, { weight }) => sum + weight, 0);
  const odds =
    total(examples.filter(({ outcome }) => outcome > 0)) / total(examples.filter(({ outcome }) => outcome === 0));
  let index = 0;
  return new Map(
    GROUPS.map((group) => {
      const common = [...tally(examples, group)].filter(([, { owners }]) => owners.length >= MIN_OWNERS);
      const terms = common
        .sort(([a], [b]) => (a < b ? -1 : 1))
        .map(([name, { ordinary, other }]): [string, Term] => {
          const lean = Math.log((other / odds + SMOOTHING_SIGHTINGS) / (ordinary + SMOOTHING_SIGHTINGS));
          const earned = group === "cue" || group === "context" ? 1 : BASE_FREEDOM + Math.abs(lean);
          return [name, { index: index++, freedom: GROUP_FREEDOM[group] * earned }];
        });
      return [group, new Map(terms)];
    }),
  );
}

function tally(examples: Example[], group: Group) {
  const tallies = new Map<string, { owners: string[]; ordinary: number; other: number }>();
  for (const { features, owner, outcome, weight } of examples) {
    for (const name of features[group] ?? []) {
      const seen = tallies.get(name) ?? { owners: [], ordinary: 0, other: 0 };
      tallies.set(name, seen);
      seen[outcome === 0 ? "ordinary" : "other"] += weight;
      if (owner && seen.owners.length < MIN_OWNERS && !seen.owners.includes(owner)) seen.owners.push(owner);
    }
  }
  return tallies;
}
