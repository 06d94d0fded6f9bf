import { commandsIn } from "./commands-in.ts";
import type { GuardCall, PromptFlags, Verdict } from "./guard.ts";
import type { SendAction } from "./prompt/actions.ts";
import { sendingCommand } from "./sending-command.ts";
import { sendingTool } from "./sending-tool.ts";

// Each question names its action in words that a plain "yes" then permits.
const QUESTIONS: Record<SendAction, string> = {
  push: "push",
  pr: "open or update the pull request",
  merge: "merge",
  comment: "post the comment",
  issue: "create or update the issue",
  release: "publish the release",
  workflow: "run or cancel the workflow",
  repo: "change the repository",
  message: "send the message",
};

export function sendsOf(call: GuardCall): { action: SendAction; text: string }[] {
  const steps = commandsIn(call).map((step) => ({ action: sendingCommand(step), text: step.text }));
  if (steps.length === 0) steps.push({ action: sendingTool(call.tool), text: call.tool });
  return steps.flatMap(({ action, text }) => (action ? { action, text } : []));
}

export function sendGate({ orders, unknownSteps }: PromptFlags, call: GuardCall): Verdict | undefined {
  const unordered = sendsOf(call).filter(({ action }) => !orders.includes(action));
  if (!unordered[0]) return undefined;
  if (unknownSteps && unordered.every(({ action }) => action !== "message"))
    return { kind: "cannot-tell", reason: "The steps of the slash command are not in the history." };
  const what = [...new Set(unordered.map(({ action }) => QUESTIONS[action]))].join(" and ");
  return {
    kind: "deny",
    subject: unordered[0].text,
    reason: `send-gate: the user's latest message does not tell you to ${what}, so nothing in this call was run. Finish the local work, show what would be sent, and end your reply with "Shall I ${what}?". Do not send it another way.`,
  };
}
