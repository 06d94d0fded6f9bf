import type { Cause } from "./cause.ts";

const github = { programs: /^(?:gh|git)$/, sharing: [["project"]], mendedBy: ["flags"] } satisfies Partial<Cause>;

export const GITHUB_CAUSES: Cause[] = [
  {
    ...github,
    name: "protected branch",
    says: [/GH006: Protected branch|GH013: Repository rule violations|not allowed to push code to protected branches/],
    faultyWord: /^push$/,
    mendedBy: [],
    clarity: 0.7,
    reason: "The server's rules refuse this push.",
    advice: "Push a branch and open a pull request.",
  },
  {
    ...github,
    name: "merge policy",
    says: [/base branch policy prohibits the merge/],
    faultyWord: /^merge$/,
    clarity: 0.7,
    reason: "The base branch takes a merge only once its required checks and reviews are in.",
    advice: "Wait for the required checks and reviews, or merge with `--auto`.",
  },
  {
    ...github,
    name: "own pull request",
    says: [/Can ?not (?:approve|request changes on) your own pull request/],
    faultyWord: /^--(?:approve|request-changes)$/,
    sharing: [[]],
    keeps: 0.3,
    clarity: 0.9,
    reason: "The account that opened a pull request cannot approve it or request changes.",
    advice: "Post the review with `--comment`.",
  },
  {
    ...github,
    name: "outdated gh",
    says: [/Projects \(classic\) is being deprecated/],
    programs: /^gh$/,
    sharing: [[]],
    clarity: 0.85,
    reason: "The installed `gh` asks GitHub for fields that were retired.",
    advice: "Read with `--json` and named fields, and edit with `gh api`.",
  },
];
