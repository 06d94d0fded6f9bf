import { groupBy } from "../../../text/group-by.ts";
import { indexByTerm } from "../clauses.ts";
import { practicesIn } from "../language/practices.ts";
import { opposite } from "../language/terms.ts";
import type { Requests } from "../requests.ts";
import { type SaidClause, spansFamilies } from "../said.ts";
import type { Ranked } from "./rank.ts";
import { isName } from "./traits.ts";
import { closeness, coreOf, type Vector } from "./usage.ts";

export const SURE_SCORE = 0.3;
const MIN_SCORE = 0.13;
// Someone who clearly repeats several instructions has more that are put vaguely. So doubtful groups are listed too,
// more of them for a longer history, but never at the head of the queue.
const PROMPTS_PER_DOUBTFUL = 20;
const SURE_BEFORE_DOUBTFUL = 4;
const MIN_PROMPTS_FOR_DOUBTFUL = 160;
const MAX_WITH_DOUBTFUL = 25;
// Each cluster searches the index once, so this also keeps the time linear.
const MAX_CLUSTERS = 200;
const MAX_SHARE_TAKEN = 0.45;
const MIN_SHARE_OF_CHOSEN = 0.7;
const MIN_CLOSENESS = 0.5;
const MIN_SHARE_OPPOSED = 0.7;
const MIN_SHARE_OF_NAME = 0.5;
const MIN_SHARE_IN_PRACTICE = 0.66;

/** Clauses that give one instruction. No clause is in two clusters. */
export interface Cluster {
  clauses: SaidClause[];
  /** The terms of the group that it grew from. */
  key: string[];
  core: Vector;
  score: number;
  /** It was put as a rule in so many words, which needs no score. */
  plain: boolean;
  /** The clauses that ask for the opposite. */
  against: SaidClause[];
}

/** Takes the best group, adds the clauses that are close to it, and goes on with what is left. */
export function chooseClusters(ranked: Ranked[], requests: Requests, taken: Set<SaidClause>): Cluster[] {
  const { instructing, usage, prompts } = requests;
  const holding = indexByTerm(instructing);
  const sharing = (core: Vector) => [...new Set([...core.keys()].flatMap(holding))];
  const closeTo = (core: Vector) => sharing(core).filter(({ terms }) => closeness(terms, core, usage) >= MIN_CLOSENESS);
  const opposedTo = (core: Vector) => {
    const reversed = new Map(Array.from(core, ([term, weight]) => [opposite(term), weight]));
    const held = (terms: string[]) => terms.reduce((sum, term) => sum + (reversed.get(term) ?? 0) ** 2, 0);
    return sharing(reversed).filter(({ terms }) => held(terms) >= MIN_SHARE_OPPOSED);
  };

  const room =
    prompts.length < MIN_PROMPTS_FOR_DOUBTFUL ? 0 : Math.min(MAX_WITH_DOUBTFUL, prompts.length / PROMPTS_PER_DOUBTFUL);
  const clusterOf = new Map<SaidClause, Cluster>();
  const bySubject = new Map<string, Cluster>();
  const clusters: Cluster[] = [];
  for (const { terms: key, clauses, score, plain } of ranked) {
    if (clusters.length === MAX_CLUSTERS) break;
    const hasRoom = clusters.length >= SURE_BEFORE_DOUBTFUL && clusters.length < room;
    if (!plain && score < (hasRoom ? MIN_SCORE : SURE_SCORE)) continue;
    const isFree = (clause: SaidClause) => !clusterOf.has(clause) && !taken.has(clause);
    const free = clauses.filter(isFree);
    if (!spansFamilies(free) || free.length <= (1 - MAX_SHARE_TAKEN) * clauses.length) continue;
    if (widensOne(clauses, clusterOf)) continue;
    const core = coreOf(free, usage);
    const subject = practiceOf(free) ?? nameIn(core);
    const same = subject && bySubject.get(subject);
    if (same) {
      // "Don't commit to main" and "use a feature branch" have no word in common.
      for (const clause of free) {
        clusterOf.set(clause, same);
        same.clauses.push(clause);
      }
      continue;
    }
    const members = new Set([...free, ...closeTo(core).filter(isFree)]);
    const cluster = {
      clauses: [...members],
      key,
      core,
      score,
      plain,
      against: opposedTo(core).filter((one) => !members.has(one)),
    };
    for (const clause of members) clusterOf.set(clause, cluster);
    clusters.push(cluster);
    if (subject) bySubject.set(subject, cluster);
  }
  return clusters;
}

/** A group that holds most of a chosen cluster is that cluster again, under a vaguer key. */
function widensOne(clauses: SaidClause[], clusterOf: Map<SaidClause, Cluster>): boolean {
  const held = new Map<Cluster, number>();
  for (const cluster of clauses.flatMap((clause) => clusterOf.get(clause) ?? [])) {
    held.set(cluster, (held.get(cluster) ?? 0) + 1);
  }
  return [...held].some(([cluster, count]) => count >= MIN_SHARE_OF_CHOSEN * cluster.clauses.length);
}

function practiceOf(clauses: SaidClause[]): string | undefined {
  const named = groupBy(
    clauses.flatMap(({ terms }) => practicesIn(terms)),
    (name) => name,
  );
  return [...named].find(([, { length }]) => length >= MIN_SHARE_IN_PRACTICE * clauses.length)?.[0];
}

/** The one unusual term, such as a tool's name, that carries most of a core. */
function nameIn(core: Vector): string | undefined {
  return [...core].find(([term, weight]) => weight ** 2 > MIN_SHARE_OF_NAME && isName(term))?.[0];
}
