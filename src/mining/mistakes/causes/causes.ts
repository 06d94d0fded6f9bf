import { BUILD_CAUSES } from "./builds.ts";
import type { Cause } from "./cause.ts";
import { GIT_CAUSES } from "./git.ts";
import { GITHUB_CAUSES } from "./github.ts";
import { PATH_CAUSES } from "./paths.ts";
import { SANDBOX_CAUSES } from "./sandbox.ts";
import { SCRIPT_CAUSES } from "./scripts.ts";
import { SETUP_CAUSES } from "./setup.ts";
import { SHELL_CAUSES } from "./shell.ts";
import { UNIX_TOOL_CAUSES } from "./unix-tools.ts";
import { USAGE_CAUSES } from "./usage.ts";
import { WINDOWS_CAUSES } from "./windows.ts";

/** The first that fits is the cause. A sandbox or the shell stops a command before its own errors can arise. */
export const KNOWN_CAUSES: Cause[] = [
  ...SANDBOX_CAUSES,
  ...WINDOWS_CAUSES,
  ...SHELL_CAUSES,
  ...UNIX_TOOL_CAUSES,
  ...USAGE_CAUSES,
  ...GIT_CAUSES,
  ...GITHUB_CAUSES,
  ...BUILD_CAUSES,
  ...SCRIPT_CAUSES,
  ...SETUP_CAUSES,
  ...PATH_CAUSES,
];

/** A message that no known cause explains. Only its recurrence, and a fix, speak for it. */
export const RECURRING_ERROR: Cause = {
  name: "error",
  says: [],
  sharing: [
    ["program", "message"],
    ["project", "head", "change"],
  ],
  mendedBy: ["environment", "prefix", "program", "folder", "flags", "quoting", "escalation", "addition"],
  keeps: 0.6,
  steps: /./,
  needsProof: true,
  clarity: 0.3,
  reason: "",
  advice: "",
};

// A check that passes with one of these ran less, showed more, or rewrote what it checks.
const CHANGES_THE_QUESTION =
  /^-(?:[vqsxuwktgp]+|run|count.*|short|Dtest=.*|D\w*[sS]kip.*|-(?:verbose|quiet|silent|fix|write|update|unsafe|filter|grep|tests?$|testNamePattern|skip|ignore|exclude|deselect|only|lib|bin|package|nocapture|reporter|new-from|no-fail|passWith|max-warnings).*)$/;

/** Output that reads like an honest failure or an outage, from a command that passed once it was started in another way. */
export const WRONG_SETUP: Cause = {
  ...RECURRING_ERROR,
  name: "setup",
  sharing: [["project", "program", "change"]],
  mendedBy: ["environment", "prefix", "program", "escalation", "flags"],
  mends: ({ added }) => !added.some((word) => CHANGES_THE_QUESTION.test(word)),
  keeps: 1,
  steps: /\b(?:install|ci|sync|build|generate|activate|migrate|up|upgrade|init|restore|setup|prepare|develop)\b/,
};

const keysOf = (args: string[]) => args.map((arg) => arg.replace(/=.*/s, "")).join();

/** An error of a tool that is neither the shell nor one of the agent's own. */
export const TOOL_ERROR: Cause = {
  ...RECURRING_ERROR,
  name: "tool error",
  sharing: [["program", "message"]],
  mendedBy: ["operands"],
  keeps: 0.5,
  mends: ({ added, removed }) => keysOf(added) !== keysOf(removed),
  clarity: 0.22,
  steps: undefined,
  needsProof: false,
};
