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

export function sendsOf({ tool, command = "" }: GuardCall): SendAction[] {
  const actions = tool === "shell" ? commandsOf(command).map(sendingCommand) : [sendingTool(tool)];
  return actions.filter((action) => action !== undefined);
}

export function sendGate({ orders }: PromptFlags, call: GuardCall): Verdict | undefined {
  const unordered = [...new Set(sendsOf(call))].filter((action) => !orders.includes(action));
  if (unordered.length === 0) return undefined;
  const what = unordered.map((action) => QUESTIONS[action]).join(" and ");
  return {
    kind: "deny",
    reason: `toldyou's send-gate: the user's latest message does not tell you to ${what}, so nothing in this call was run. Finish the local work, show what would be sent, and end your reply with "Shall I ${what}?". Do not send it another way.`,
  };
}
