// Runs inside Pi. Installed copies outlive upgrades, so it only passes events to `toldyou hook pi` and acts on replies.
import { execFile } from "node:child_process";

// Pi itself would wait for ever.
const TIMEOUT_MS = 10_000;

interface PiEvent {
  type: string;
  isError?: boolean;
  streamingBehavior?: string;
}

interface PiContext {
  cwd: string;
  mode: string;
  sessionManager: { getSessionFile(): string | undefined; getSessionId(): string };
  ui: { notify(text: string, level: "info"): void };
}

interface Pi {
  on(name: string, handler: (event: PiEvent, context: PiContext) => Promise<unknown>): void;
  sendMessage(message: PiMessage, options: { deliverAs: "nextTurn" } | { triggerTurn: false }): void;
}

interface PiMessage {
  customType: string;
  content: string;
  display: boolean;
}

export interface PiReply {
  block?: true;
  reason?: string;
  message?: PiMessage;
  notice?: string;
}

export function connect(pi: Pi, command: string[]): void {
  async function pass(event: PiEvent, context: PiContext) {
    try {
      const { cwd, mode, sessionManager: session, ui } = context;
      const payload = { event, cwd, mode, sessionId: session.getSessionId(), sessionFile: session.getSessionFile() };
      const { block, reason, message, notice }: PiReply = JSON.parse(await run(command, JSON.stringify(payload)));
      if (block) return { block, reason };
      const beforeTurn = event.type === "session_start" || (event.type === "input" && !event.streamingBehavior);
      // Queued as a steering message, it could cost a turn of its own.
      if (message) pi.sendMessage(message, beforeTurn ? { deliverAs: "nextTurn" } : { triggerTurn: false });
      if (notice) ui.notify(notice, "info");
    } catch {
      // Pi blocks a call whose handler throws.
    }
    return undefined;
  }

  for (const name of ["session_start", "input", "tool_call"]) pi.on(name, pass);
  pi.on("session_compact", ({ type }, context) => pass({ type }, context));
  pi.on("tool_result", async (event, context) => (event.isError ? pass(event, context) : undefined));
}

function run([program = "", ...words]: string[], input: string): Promise<string> {
  return new Promise((resolve) => {
    const child = execFile(program, words, { timeout: TIMEOUT_MS, windowsHide: true }, (_, out) =>
      resolve(out || "{}"),
    );
    // A hook that exits without reading its input would otherwise crash Pi with EPIPE.
    child.stdin?.on("error", () => {}).end(input);
  });
}
