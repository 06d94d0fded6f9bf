import { countFamilies } from "../../history/families/count-families.ts";
import { plural } from "../../text/plural.ts";
import { type Cluster, chooseClusters } from "./cluster/choose.ts";
import { isPutAsRule } from "./cluster/plain-rule.ts";
import { rankGroups, type Weights } from "./cluster/rank.ts";
import { type Gist, isExceptionTo, saysAgain } from "./cluster/same-rule.ts";
import type { Found } from "./found.ts";
import type { Requests } from "./requests.ts";
import { byAge, promptsOf, type SaidClause } from "./said.ts";
import { type Wording, wordingsOf } from "./wording/clearest.ts";
import { isQuotable } from "./wording/quotable.ts";
import { wordInstruction } from "./wording/word-instruction.ts";

// A rule that needs editing before an agent could follow it should not lead the queue.
const UNCLEAR_WORDING_FACTOR = 0.5;
const MIN_UNCLEAR_SCORE = 0.3;

export interface Instruction extends Found {
  clauses: SaidClause[];
  clearest: SaidClause;
}

interface WordedCluster {
  cluster: Cluster;
  wordings: Wording[];
  best: Wording;
  gist: Gist;
  score: number;
}

/** The instructions that the person keeps giving, best first. `taken` clauses belong to another draft already. */
export function findInstructions(requests: Requests, weights: Weights, taken: Set<SaidClause>): Instruction[] {
  const clusters = chooseClusters(rankGroups(requests, weights), requests, taken);
  const signatures = new Set<string>();
  return onceEach(clusters.flatMap((cluster) => wordedCluster(cluster, requests) ?? [])).map(
    ({ cluster, wordings, best, score }) => {
      const { clauses, core, against } = cluster;
      const [occurrences, clearest] = [promptsOf(clauses), best.clause];
      const worded = wordInstruction(best, wordings, countFamilies(occurrences));
      const signature = signaturesOf(clauses).find((one) => !signatures.has(one)) ?? worded.summary;
      signatures.add(signature);
      return {
        ...{ kind: "instruction", worded, signature, score, clauses, clearest },
        terms: new Set([...core.keys(), ...clearest.terms]),
        occurrences,
        exceptions: promptsOf(against).map(({ id }) => id),
        why: reasonsFor(cluster),
      };
    },
  );
}

/** A doubtful cluster is worth a person's time only if it gives a clear rule. */
function wordedCluster(cluster: Cluster, { usage }: Requests): WordedCluster | undefined {
  const wordings = wordingsOf(cluster, usage);
  const best = wordings.find(({ rule }) => isQuotable(rule));
  if (!best) return undefined;
  const { standsAlone, typical, terms } = best;
  const clear = standsAlone && typical;
  const score = clear ? cluster.score : cluster.score * UNCLEAR_WORDING_FACTOR;
  if (!clear && !cluster.plain && score < MIN_UNCLEAR_SCORE) return undefined;
  const gist = { worded: terms, core: [...cluster.core.keys()] };
  return { wordings, best, cluster, gist, score };
}

/** A second draft of one rule gives the first those of its clauses that say it, and a doubtful opposite its exceptions. */
function onceEach(drafts: WordedCluster[]): WordedCluster[] {
  const kept: WordedCluster[] = [];
  for (const draft of drafts.toSorted((a, b) => b.score - a.score)) {
    const first = kept.find(({ gist }) => saysAgain(draft.gist, gist));
    const overruling = kept.find((better) => isExceptionTo(better.cluster, draft.cluster));
    if (overruling) overruling.cluster.against.push(...draft.cluster.clauses);
    else if (!first) kept.push(draft);
    else {
      const sayingIt = ({ terms }: SaidClause) => saysAgain({ ...draft.gist, worded: terms }, first.gist);
      first.cluster.clauses.push(...draft.cluster.clauses.filter(sayingIt));
    }
  }
  return kept;
}

/** A cluster's key and core shift as it grows. What its first two families had in common does not. */
function signaturesOf(clauses: SaidClause[]): string[] {
  const [first, ...later] = clauses.toSorted((a, b) => byAge(a.prompt, b.prompt) || a.index - b.index);
  const second = later.find(({ prompt }) => prompt.family !== first?.prompt.family);
  const terms = first?.terms.toSorted() ?? [];
  return [terms.filter((term) => second?.terms.includes(term)).join(" "), terms.join(" ")].filter(Boolean);
}

function reasonsFor({ clauses, against }: Cluster): string[] {
  const prompts = promptsOf(clauses);
  const corrections = prompts.filter(({ verdict }) => verdict === "correction").length;
  const asRule = promptsOf(clauses.filter(isPutAsRule)).length;
  return [
    `said ${plural(prompts.length, "time")} in ${plural(countFamilies(prompts), "family")}`,
    corrections > 0 && `${plural(corrections, "time")} as a correction`,
    asRule > 0 && `${plural(asRule, "time")} in the words of a rule`,
    against.length > 0 && `but the opposite was asked for ${plural(promptsOf(against).length, "time")}`,
  ].filter((reason) => reason !== false);
}
