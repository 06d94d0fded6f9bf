// Runs inside Pi. Installed copies outlive upgrades, so it only passes events to `toldyou hook pi` and acts on replies.
import type { PiMessage, PiReply } from "./adapters/pi.ts";
import { askHook } from "./ask-hook.ts";

/** The calls whose success can bear on a check. */
const CHECKED_TOOLS = ["bash", "powershell", "write", "edit"];

interface PiEvent {
  type: string;
  isError?: boolean;
  streamingBehavior?: string;
  toolName?: string;
  outcome?: string;
  entries?: object[];
}

interface PiContext {
  cwd: string;
  mode: string;
  sessionManager: { getSessionFile(): string | undefined; getSessionId(): string };
  ui: { notify(text: string, level: "info"): void };
}

type Timing = { deliverAs: "nextTurn" | "steer" } | { triggerTurn: false };

interface Pi {
  on(name: string, handler: (event: PiEvent, context: PiContext) => unknown): void;
  sendMessage(message: PiMessage, timing: Timing): void;
}

export function connect(pi: Pi, command: string[]): void {
  let working = false;
  for (const name of ["agent_start", "agent_end"]) {
    pi.on(name, () => {
      working = name === "agent_start";
    });
  }

  async function pass(event: PiEvent, context: PiContext) {
    try {
      const { cwd, mode, sessionManager: session, ui } = context;
      const payload = { event, cwd, mode, sessionId: session.getSessionId(), sessionFile: session.getSessionFile() };
      const { block, reason, message, notice } = await askHook<PiReply>(command, payload);
      if (block) return { block, reason };
      if (message) pi.sendMessage(message, timing(event, working));
      if (notice) ui.notify(notice, "info");
    } catch {
      // Pi blocks a call whose handler throws.
    }
    return undefined;
  }

  for (const name of ["session_start", "input", "tool_call"]) pi.on(name, pass);
  pi.on("session_compact", ({ type }, context) => pass({ type }, context));
  pi.on("tool_result", async (event, context) =>
    event.isError || CHECKED_TOOLS.includes(event.toolName ?? "") ? pass(event, context) : undefined,
  );
  pi.on("agent_before_settle", async ({ type, outcome, entries = [] }, context) => {
    const content = (await pass({ type, outcome }, context))?.reason;
    const entry = { type: "custom_message", customType: "toldyou", content, display: true };
    return content ? { entries: [...entries, entry], continue: true } : undefined;
  });
}

/** A steering message can cost a turn of its own, but nothing else reaches the request that follows a compaction. */
function timing({ type, streamingBehavior }: PiEvent, working: boolean): Timing {
  if (type === "session_start" || (type === "input" && !streamingBehavior)) return { deliverAs: "nextTurn" };
  return type === "session_compact" && working ? { deliverAs: "steer" } : { triggerTurn: false };
}
