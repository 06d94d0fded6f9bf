import { isNegated, opposite } from "./terms.ts";
import { termSet } from "./vocabulary.ts";

const MAX_TERMS_APART = 4;

/**
 * Habits of the trade that people ask for in words that have little in common: "is there a test for it?" and "needs
 * coverage". A clause names one if it has a subject and, close by, a word said about it; `!` marks a forbidden word.
 */
const PRACTICES: Record<string, [subjects: string, saidOfThem?: string][]> = {
  "update the docs": [["doc", "update add reflect outdated stale date accordingly mention align"]],
  "update the changelog": [["changelog changeset", "update add entry"]],
  "add tests": [["test coverage", "add cover missing integration regression coverage"]],
  "test first": [["tdd"], ["red", "green"]],
  "try it out": [["e2e browser manually yourself", "check test perform run"]],
  "work on a branch": [
    ["branch", "add new feature separate proper fresh"],
    ["!main", "!directly !commit !push"],
  ],
  "work in a worktree": [["worktree", "add new work separate"]],
  "start from the latest": [["latest", "main pull fetch checkout"]],
  "separate commits": [["commit", "separate meaningful logical small granular per group organize"]],
  "tidy commits": [["squash fixup amend"], ["fold", "commit"]],
  "separate pull request": [["pr", "separate"]],
  "reuse code": [
    ["duplicate duplication reuse dry !duplicate !duplication !reinvent"],
    ["existing", "helper util utility function component"],
  ],
  "follow conventions": [["convention pattern style", "existing follow match consistent"]],
  "be brief": [["short !verbose !wordy !jargon !fluff"]],
  "keep it simple": [["simple overengineer overkill overcomplicate !overengineer !overcomplicate !overkill"]],
  "no legacy": [["!backward !legacy !compat !compatibility !shim !deprecated"]],
  "no dead code": [["!dead !unused"]],
  "no hard-coding": [["!hardcode"], ["!magic", "!number !string"]],
  "fix the cause": [["!workaround !hack !hacky !bandaid"], ["root", "cause"]],
  delegate: [["subagent delegate"], ["agent", "spawn launch parallel team dispatch"]],
  "ask first": [
    ["discuss ask approval permission", "before first wait"],
    ["!implement !change !code", "!yet"],
  ],
  "keep going": [["until till", "keep end continue finish"]],
  "look it up": [["web online official internet", "search research check doc look"]],
  "do not guess": [["!guess !assume !hallucinate !invent !assumption !fabricate"]],
  "answer reviewers": [["reply", "comment thread reviewer"]],
  "look elsewhere": [["elsewhere"], ["place", "check similar"]],
};

const signedTerms = (list: string) =>
  list
    .split(" ")
    .flatMap((word) => [...termSet(word.replace("!", ""))].map((term) => (isNegated(word) ? opposite(term) : term)));

const BY_SUBJECT = new Map<string, { name: string; said?: Set<string> }[]>();
for (const [name, forms] of Object.entries(PRACTICES)) {
  for (const [subjects, said] of forms) {
    const form = { name, said: said ? new Set(signedTerms(said)) : undefined };
    for (const subject of signedTerms(subjects)) BY_SUBJECT.set(subject, [...(BY_SUBJECT.get(subject) ?? []), form]);
  }
}

export function practicesIn(terms: string[]): string[] {
  const found: string[] = [];
  terms.forEach((term, at) => {
    for (const { name, said } of BY_SUBJECT.get(term) ?? []) {
      const near = terms.slice(Math.max(0, at - MAX_TERMS_APART), at + MAX_TERMS_APART + 1);
      if (!found.includes(name) && (!said || near.some((other) => said.has(other)))) found.push(name);
    }
  });
  return found;
}
