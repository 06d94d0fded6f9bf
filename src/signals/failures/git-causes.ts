import { anyOf, type Cause } from "./cause.ts";
import { isReader, isScaffolding } from "./programs.ts";

// How linters name the rule that was broken: `E501`, `[subject-empty]`, `no-console`, `Style/Alias` or `(errcheck)`.
const LINT_RULE = anyOf(
  /(?<=:\d+:? (?:error )?)(?!TS|CS)([A-Z]{1,4}\d{3,4}(?:\/[\w-]+)?) |\[([a-z]+(?:-[a-z]+)+)\]$/,
  /(?<=^\d+:\d+ +error .* {2})([@\w/-]+)$|\b(lint\/\w+\/\w+)|(?<=: [CWE]: (?:\[\w+\] )?)(\w+\/\w+)|(?<=:\d+:\d+: .* )\(([a-z]+)\)$/,
);
const FAILED_TESTS = /\btests? (?:\w+ )?(?:failed|results|summary)|\b[1-9]\d* fail|^--- FAIL|AssertionError/im;

const hook = {
  typed: /\bgit\b.*\b(?:commit|push)\b/,
  faultyWord: /^(?:commit|push)$/,
  // git itself lints nothing, so findings in a line that runs nothing else come from a hook.
  holds: (_subject, commands, output) =>
    !FAILED_TESTS.test(output) &&
    (/hook|pre-commit|pre-push|commit-msg/i.test(output) ||
      commands.every((one) => one.program === "git" || isReader(one) || isScaffolding(one))),
  local: true,
  mendedBy: [],
} satisfies Partial<Cause>;

export const GIT_CAUSES = {
  "hook rule": { ...hook, says: LINT_RULE, sharing: ["subject"], kin: [] },
  "git hook": {
    ...hook,
    says: /^- hook id: ([\w.-]+)|^✖ ([\w-]+).*:$|(?:pre-commit|pre-push|commit-msg)\b.{0,20}?(?:failed|exited)|\bhook\b.{0,40}failed/m,
    sharing: ["subject"],
    kin: [],
    kinOf: "hook rule",
  },
  "git lock": { says: /index\.lock': File exists/, mendedBy: [] },
  "ignored path": {
    says: /paths are ignored by one of your \.gitignore files(?=:\n(.+))/,
    blamesWord: true,
    sharing: ["subject"],
    kin: [],
    local: true,
    mendedBy: [],
  },
  "branch in a worktree": { says: /(?:used by worktree|(?:already )?checked out) at (?=')/, mendedBy: [] },
  "uncommitted changes": {
    says: /You have unstaged changes|index contains uncommitted changes|local changes to the following files would be overwritten/,
    faultyWord: /^(?:pull|rebase|checkout|switch|merge)$/,
    mendedBy: [],
  },
  "divergent branches": {
    says: /specify how to reconcile divergent branches/,
    faultyWord: /^pull$/,
    mendedBy: ["flags"],
  },
  "no upstream": {
    says: /has no upstream branch|upstream branch of your current branch does not match|must first push the current branch/,
    mendedBy: ["flags", "addition"],
  },
  "protected branch": {
    says: /Protected branch update failed|Repository rule violations found|not allowed to push code to protected/,
    faultyWord: /^push$/,
    local: true,
    mendedBy: [],
  },
  "main branch": {
    says: /(?:ambiguous argument|invalid reference:|find remote ref|bad revision|pathspec|src refspec|valid object name:?) '?(?:origin\/)?(main|master)\b(?![/-]|\.\w)/,
    blamesWord: true,
    sharing: ["subject"],
    local: true,
    mendedBy: [],
  },
} satisfies Record<string, Cause>;
