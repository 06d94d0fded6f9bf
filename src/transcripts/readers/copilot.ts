import { basename, dirname } from "node:path";
import { uniqueId } from "../moments/keys.ts";
import type { Reader } from "../moments/reader.ts";
import type { CallResult } from "../moments/transcript.ts";

interface Data {
  sessionId?: string;
  context?: { cwd?: string; gitRoot?: string; branch?: string; repository?: string };
  content?: string;
  source?: string;
  name?: string;
  reason?: string;
  model?: string;
  outputTokens?: number;
  toolCallId?: string;
  toolName?: string;
  arguments?: unknown;
  success?: boolean;
  result?: { content?: string };
  error?: { code?: string; message?: string };
}

interface Row {
  type?: string;
  id?: string;
  timestamp?: string;
  agentId?: string;
  data?: Data;
}

export const copilot: Reader<Row> = {
  agent: "copilot",
  recognises: ({ type = "", data }) =>
    /^(?:session\.start|user\.message|assistant\.message)$/.test(type) && Boolean(data),

  open(recorder, file) {
    const main = recorder.session;
    main.id = basename(file.path) === "events.jsonl" ? basename(dirname(file.path)) : basename(file.path, ".jsonl");
    /** The latest response of the main agent ("") and of each sub-agent, which the calls that follow belong to. */
    const replies = new Map<string, { model?: string; response: string }>();

    return {
      row({ type, id, timestamp, agentId = "", data = {} }) {
        const session = recorder.enter(agentId);
        if (agentId) {
          const parent = { id: main.id, reason: "subagent" };
          Object.assign(session, { id: `${main.id}/${agentId}`, mode: "subagent", parent });
        }
        recorder.at(timestamp);
        const key = uniqueId(id ?? String(recorder.line), session.id);
        const { content = "", model, toolCallId = "", context } = data;
        switch (type) {
          case "session.start":
            main.id = data.sessionId ?? main.id;
            Object.assign(main, {
              cwd: context?.gitRoot ?? context?.cwd,
              branch: context?.branch,
              remote: context?.repository,
            });
            break;
          case "user.message":
            if (data.source && !agentId) recorder.automated(key, content, "harness");
            else recorder.user(key, [content]);
            break;
          case "assistant.message":
            replies.set(agentId, { model, response: recorder.responseId(key) });
            recorder.message(key, content, replies.get(agentId));
            if (data.outputTokens) recorder.usage(key, model, { outputTokens: data.outputTokens });
            break;
          case "tool.execution_start":
            recorder.call(key, toolCallId, data.toolName ?? "", data.arguments, replies.get(agentId));
            break;
          case "tool.execution_complete":
            recorder.result(toolCallId, resultOf(data));
            break;
          case "abort":
            if (data.reason?.startsWith("user")) recorder.interrupt(key);
            break;
        }
      },
    };
  },
};

function resultOf({ success, result, error }: Data): CallResult {
  if (success === false) {
    const message = error?.message ?? "";
    if (error?.code === "rejected" || /user (?:rejected|denied)/i.test(message)) return { outcome: "rejected" };
    return { outcome: error?.code === "denied" ? "blocked" : "failed", error: message };
  }
  // `success` stays true when a command exits with an error.
  const output = result?.content ?? "";
  const exit = /<(?:shellId: \S+ completed|exited) with exit code (-?\d+)>\s*$/.exec(output);
  if (!exit || exit[1] === "0") return { outcome: "ok" };
  return { outcome: "failed", exitCode: Number(exit[1]), error: output.slice(0, exit.index) };
}
