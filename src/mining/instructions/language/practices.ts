import { append } from "../../../text/group-by.ts";
import { isNegated, opposite } from "./terms.ts";
import { termSet } from "./vocabulary.ts";

const MAX_TERMS_APART = 3;
const MAX_CLAUSE_TERMS = 9;

/**
 * Habits of the trade that people ask for in words that have little in common: "is there a test for it?" and "needs
 * coverage". A clause names one if it has a subject and, close by, a word said about it; `!` marks a forbidden word.
 */
const PRACTICES: Record<string, [subjects: string, saidOfThem?: string][]> = {
  "update the docs": [["doc", "update add reflect outdated stale date accordingly mention align"]],
  "update the changelog": [["changelog changeset", "update add entry"]],
  "add tests": [["test", "add cover missing integration regression coverage"]],
  "test first": [["tdd"]],
  "try it out": [
    ["e2e browser yourself", "check perform"],
    ["manually yourself", "test"],
  ],
  "work on a branch": [
    ["branch", "add new feature separate proper fresh"],
    ["!main", "!directly !direct !commit !push"],
  ],
  "work in a worktree": [["worktree"]],
  "start from the latest": [["latest", "main pull fetch checkout"]],
  "separate commits": [["commit", "separate meaningful logical small granular per group organize"]],
  "tidy commits": [["squash fixup amend"], ["fold", "commit change"]],
  "separate pull request": [["pr", "separate"]],
  "reuse code": [
    ["!duplicate !reinvent"],
    ["duplicate reuse", "code function logic helper existing reduce"],
    ["existing", "helper util utility"],
  ],
  "follow conventions": [
    ["convention pattern style", "existing established"],
    ["convention", "follow match"],
  ],
  "be brief": [["!verbose !wordy !jargon !fluff"], ["short", "keep reply"]],
  "keep it simple": [
    ["simple", "keep"],
    ["overengineer overkill overcomplicate !overengineer !overcomplicate !overkill"],
  ],
  "no legacy": [["!backward !legacy !compat !compatibility !shim !deprecated"]],
  "no dead code": [["!dead !unused"]],
  "no hard-coding": [["!hardcode"], ["!magic", "!number !string"]],
  "fix the cause": [["!workaround !hack !hacky !bandaid"], ["root", "cause"]],
  delegate: [["subagent delegate"], ["agent", "spawn launch parallel dispatch"]],
  "ask first": [
    ["discuss ask approval permission", "before first wait"],
    ["!implement !change !code", "!yet"],
  ],
  "keep going": [["until till", "keep end continue finish"]],
  "look it up": [
    ["web online internet", "search research"],
    ["official", "doc"],
  ],
  "open the result": [["open", "file editor"]],
  "answer with a table": [["tabular"]],
  "do not guess": [["!guess !assume !hallucinate !invent !assumption !fabricate"]],
  "answer reviewers": [["reply", "comment thread reviewer"]],
  "type annotations": [["type", "hint annotation"]],
  "no attribution": [["!coauthor"]],
  "stay in scope": [
    ["!unrelated"],
    ["unrelated", "revert"],
    ["minimal", "change diff edit"],
    ["!scope", "!creep !outside"],
  ],
  "no silenced checks": [
    ["!noqa !nolint !suppress"],
    ["!ignore !disable", "!ts !type !eslint !lint !warning !rubocop"],
  ],
  "no swallowed errors": [["!swallow"], ["!bare !empty !blanket", "!except !catch !rescue"]],
  "no fake data": [["!fake !dummy !placeholder !stub", "!data !implementation !code"]],
  "no flattery": [["!apologize !flatter !flattery !sycophantic"]],
  "use the virtual environment": [["venv"]],
  "run in the container": [["docker", "inside"]],
  "read it all": [["read", "full fully entire whole"]],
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
    for (const subject of signedTerms(subjects)) append(BY_SUBJECT, subject, form);
  }
}

// A clause is asked about once for each group that it is in.
const known = new WeakMap<string[], string[]>();

export function practicesIn(terms: string[]): string[] {
  const found = known.get(terms) ?? findPractices(terms);
  known.set(terms, found);
  return found;
}

function findPractices(terms: string[]): string[] {
  const found: string[] = [];
  if (terms.length > MAX_CLAUSE_TERMS) return found;
  terms.forEach((term, at) => {
    for (const { name, said } of BY_SUBJECT.get(term) ?? []) {
      const near = terms.slice(Math.max(0, at - MAX_TERMS_APART), at + MAX_TERMS_APART + 1);
      if (!found.includes(name) && (!said || near.some((other) => said.has(other)))) found.push(name);
    }
  });
  return found;
}
