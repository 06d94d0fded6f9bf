import { plural } from "../../text/plural.ts";
import { type Cluster, chooseClusters } from "./cluster/choose.ts";
import { isPutAsRule } from "./cluster/plain-rule.ts";
import { rankGroups, type Weights } from "./cluster/rank.ts";
import type { Found } from "./found.ts";
import type { Requests } from "./requests.ts";
import { byAge, countFamilies, promptsOf, type SaidClause } from "./said.ts";
import { wordInstruction } from "./wording/word-instruction.ts";

// A rule that needs editing before an agent could follow it should not lead the queue.
const UNCLEAR_WORDING_FACTOR = 0.5;

export interface Instruction extends Found {
  clauses: SaidClause[];
  clearest: SaidClause;
}

/** The instructions that the person keeps giving, best first. `taken` clauses belong to another draft already. */
export function findInstructions(requests: Requests, weights: Weights, taken: Set<SaidClause>): Instruction[] {
  const signatures = new Set<string>();
  return chooseClusters(rankGroups(requests, weights), requests, taken).flatMap((cluster): Instruction | [] => {
    const wording = wordInstruction(cluster, requests.usage);
    if (!wording) return [];
    const { clearest, standsAlone, ...worded } = wording;
    const { clauses, core, against } = cluster;
    const score = standsAlone ? cluster.score : cluster.score * UNCLEAR_WORDING_FACTOR;
    const signature = signaturesOf(clauses).find((one) => !signatures.has(one)) ?? worded.summary;
    signatures.add(signature);
    return {
      ...{ kind: "instruction", worded, signature, score, clauses, clearest },
      terms: new Set([...core.keys(), ...clearest.terms]),
      occurrences: promptsOf(clauses),
      exceptions: promptsOf(against).map(({ id }) => id),
      why: reasonsFor(cluster),
    };
  });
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
