import type { SendAction } from "./prompt/actions.ts";

const READS = /\b(?:get|list|search|read|fetch|view|find|download|query|history)\b/;
const WRITES = /\b(?:create|add|update|edit|write|save|submit|close|delete|post|send|reply|publish|fork|schedule)\b/;
const FORGE = /git ?hub|git ?lab|gitea|bitbucket/;
const MESSENGER =
  /mail|slack|discord|telegram|whatsapp|teams|outlook|sms|imessage|twilio|twitter|tweet|bluesky|mastodon|chat/;
// The clients' own tools for talking to their sub-agents.
const BETWEEN_AGENTS = /^(?:collaboration)?send_?(?:user_?)?(?:message|input)$/i;

/** What a tool sends, going by its name: `mcp__slack__post_message`, `mcp__github__create_pull_request`. */
export function sendingTool(tool: string): SendAction | undefined {
  if (BETWEEN_AGENTS.test(tool)) return undefined;
  const spaced = (name: string) =>
    name
      .replace(/([a-z])([A-Z])/g, "$1 $2")
      .replace(/[_.-]+/g, " ")
      .toLowerCase();
  const whole = spaced(tool);
  const name = spaced(tool.split("__").at(-1) ?? "");
  // `send_draft` sends one, and `send_message_draft` only writes it.
  if (READS.test(name) || (/\bdraft\b/.test(name) && !/\bsend\b(?! message draft)/.test(name))) return undefined;
  if (FORGE.test(whole) || /\b(?:pull|merge) request\b/.test(name)) return forgeAction(name);
  if (/\bgit push\b/.test(whole)) return "push";
  if (/\bcomment\b/.test(name) && WRITES.test(name)) return "comment";
  const sends = /\b(?:send|post|reply|forward|publish)\b/.test(name);
  const isMessage = /\b(?:messages?|e?mails?|dm|tweet)\b/.test(name);
  return (sends && (isMessage || MESSENGER.test(whole))) || (isMessage && MESSENGER.test(whole) && WRITES.test(name))
    ? "message"
    : undefined;
}

function forgeAction(name: string): SendAction | undefined {
  if (/\bmerge (?:pull|merge|pr)\b/.test(name)) return "merge";
  if (/\bpush\b/.test(name)) return "push";
  if (!WRITES.test(name)) return undefined;
  if (/comment|review|reply|note/.test(name)) return "comment";
  if (/request|\bpr\b/.test(name)) return "pr";
  if (/issue|label/.test(name)) return "issue";
  if (/file|branch/.test(name)) return "push";
  return /release/.test(name) ? "release" : "repo";
}
