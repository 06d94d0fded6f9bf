import { countFamilies } from "../../history/families/count-families.ts";
import type { Requests } from "./requests.ts";
import { oldestFirst, type Said, type SaidClause } from "./said.ts";

const SCANNED_CHARS = 3000;
const MAX_CLAUSES_BESIDE = 5;
// How likely it is that two reports show a habit of the agent's.
const ODDS_OF_A_HABIT = { mechanical: 1.2, other: 0.4 };

export interface Check {
  name: string;
  /** What to run, if the history shows no command for it. */
  noun: string;
  findings: string;
  /** In a person's words, or in a command. It is also given to the database, so it has no lookaround. */
  named: string;
  /** In a pasted log. */
  logged: RegExp;
  /** Tests and builds also fail for honest reasons, so "fix the tests" or a pasted log alone is no report. */
  mechanical: boolean;
}

const CHECKS: Check[] = [
  {
    name: "lint",
    noun: "the linter and formatter",
    findings: "every warning",
    named: "lint\\w*|eslint|biome|ruff|clippy|rubocop|flake8|pylint|shellcheck|prettier|gofmt|rustfmt|fmt|formatter",
    logged:
      /\b(?:eslint|golangci-lint|staticcheck|clippy::|rubocop|flake8|gofmt|prettier --|ruff check|biome (?:check|ci))|\[lint\b|\blint\/\w+\/\w/,
    mechanical: true,
  },
  {
    name: "type check",
    noun: "the type check",
    findings: "all type errors",
    named: "type.?check\\w*|check.types|tsc|mypy|pyright|type errors?",
    logged: /\berror TS\d{4}|\bType error: |: error: .{1,200}\[[a-z-]+\]$/m,
    mechanical: true,
  },
  {
    name: "build",
    noun: "the build",
    findings: "whatever does not compile",
    named: "build|compile|compilation",
    logged: /\bFailed to compile|\bBUILD FAILED|\berror\[E\d{4}\]/,
    mechanical: false,
  },
  {
    name: "tests",
    noun: "the tests",
    findings: "any that fail",
    named: "tests?|pytest|vitest|jest|rspec",
    logged: /^(?:--- FAIL:| ?FAIL(?:ED)? +\S)/m,
    mechanical: false,
  },
];

const FAILING = "fail\\w*|broken?|breaks|errors?|red|complain\\w*|warnings?|issues|not pass\\w*|n't pass";
const ANY_CHECK = new RegExp(`\\b(?:${CHECKS.map(({ named }) => named).join("|")})\\b`);
const REPORTS = CHECKS.map((check) => ({
  check,
  reported: new RegExp(
    `\\b(?:${check.named})\\b(?: \\S+){0,3}? (?:\\w+(?=n't))?(?:${FAILING})\\b|^fails (?:${check.named})\\b|\\b(?:broke|failing|failed|fix(?: the)?) (?:\\S+ ){0,2}?(?:${check.named})\\b`,
  ),
  requested: new RegExp(`\\b(?:run|ran) (?:\\S+ ){0,3}?(?:${check.named})\\b`),
}));

export interface FailingCheck {
  check: Check;
  /** The reports, and the reminders to run it. */
  prompts: Said[];
  clauses: SaidClause[];
  score: number;
}

/** The checks that the person has reported as failing after the agent's work, in two families or more. */
export function findFailingChecks({ prompts, clauses, instructing }: Requests): FailingCheck[] {
  const namesOne = ({ plain }: SaidClause) => ANY_CHECK.test(plain);
  const [naming, asking] = [clauses.filter(namesOne), instructing.filter(namesOne)];
  return REPORTS.flatMap(({ check, reported, requested }) => {
    const { mechanical } = check;
    const said = naming.filter(
      ({ plain, index, fromEnd, mood }) =>
        index + fromEnd <= MAX_CLAUSES_BESIDE &&
        mood !== "ban" &&
        reported.test(plain) &&
        (mechanical || mood !== "order"),
    );
    const logged = prompts.filter(
      ({ text, verdict }) => (mechanical || verdict === "failure") && check.logged.test(text.slice(0, SCANNED_CHARS)),
    );
    const reports = new Set([...said.map(({ prompt }) => prompt), ...logged]);
    // A session that opens with a failing check is a task: the agent has done nothing yet.
    const families = countFamilies([...reports].filter((prompt) => prompt.afterWork));
    if (families < 2) return [];
    const reminders = asking.filter(({ plain, mood }) => mood !== "ban" && requested.test(plain));
    for (const { prompt } of reminders) reports.add(prompt);
    const odds = ODDS_OF_A_HABIT[mechanical ? "mechanical" : "other"] * Math.sqrt(families - 1);
    return { check, prompts: oldestFirst(reports), clauses: [...said, ...reminders], score: odds / (1 + odds) };
  });
}
