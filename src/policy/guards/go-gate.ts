import type { GuardCall, GuardFacts, PromptFlags, Verdict } from "./guard.ts";
import { writtenFiles } from "./written-files.ts";

const PLAN_FILE = /(?:\/(?:plans?|specs?)\/[^/]*|[/_.-]plan(?:[_.-][^/]*)?)\.md$/i;

export function goGate({ plan }: PromptFlags, call: GuardCall, facts: GuardFacts): Verdict | undefined {
  const file = plan === "waiting" && writtenFiles(call, facts).find((path) => !PLAN_FILE.test(path));
  if (!file) return undefined;
  return {
    kind: "deny",
    subject: `changing ${file}`,
    reason: `go-gate: the user asked for a large change and has not said "go" yet, so no file was changed. Keep reading if you need to, then set out a short plan with the files it touches, and end your reply by asking for a "go".`,
  };
}
