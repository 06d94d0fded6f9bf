import type { GuardCall, GuardFacts, PromptFlags, Verdict } from "./guard.ts";
import { writtenFiles } from "./written-files.ts";

const PLAN_FILE =
  /\/(?:thoughts|brainstorm)\/|(?:\/(?:plans?|specs?|research|proposals|\.planning)\/.*|[/_.-](?:plan|proposal|analysis|research)(?:[_.-][^/]*)?)\.md$/i;

export const isWaiting = ({ plan }: PromptFlags) => plan !== undefined && plan !== "aside";

/** For a call that is made while the agent `isWaiting`. */
export function goGate({ plan }: PromptFlags, call: GuardCall, facts: GuardFacts): Verdict | undefined {
  const file = writtenFiles(call, facts).find((path) => !PLAN_FILE.test(path));
  if (!file) return undefined;
  const asked = plan === "waiting" ? "for a large change or for a plan" : "to talk before anything is changed";
  return {
    kind: "deny",
    subject: `changing ${file}`,
    reason: `go-gate: the user asked ${asked} and has not said "go" yet, so no file was changed. Keep reading if you need to, then set out a short plan with the files it touches, and end your reply by asking for a "go".`,
  };
}
