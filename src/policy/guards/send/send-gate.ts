import { commandsOf } from "../../../shell/commands.ts";
import type { GuardCall, PromptFlags, SendAction, Verdict } from "../guard.ts";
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

export function sendsOf({ tool, command = "" }: GuardCall): { action: SendAction; text: string }[] {
  const steps =
    tool === "shell"
      ? commandsOf(command).map((step) => ({ action: sendingCommand(step), text: step.text }))
      : [{ action: sendingTool(tool), text: tool }];
  return steps.flatMap(({ action, text }) => (action ? { action, text } : []));
}

export function sendGate({ orders }: PromptFlags, call: GuardCall): Verdict | undefined {
  const unordered = sendsOf(call).filter(({ action }) => !orders.includes(action));
  if (!unordered[0]) return undefined;
  const what = [...new Set(unordered.map(({ action }) => QUESTIONS[action]))].join(" and ");
  return {
    kind: "deny",
    subject: unordered[0].text,
    reason: `send-gate: the user's latest message does not tell you to ${what}, so nothing in this call was run. Finish the local work, show what would be sent, and end your reply with "Shall I ${what}?". Do not send it another way.`,
  };
}
