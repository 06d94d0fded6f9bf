import { basename, dirname } from "node:path";
import { append } from "../../text/group-by.ts";
import { isLongId } from "../moments/keys.ts";
import type { Reader } from "../moments/reader.ts";
import type { Recorder } from "../moments/recorder.ts";
import { type CallResult, type MomentOf, tokenSum } from "../moments/transcript.ts";

/** `inputTokens` includes the cached ones. */
type Totals = Partial<Record<"inputTokens" | "cacheReadTokens" | "outputTokens", number>>;

interface Data {
  sessionId?: string;
  context?: { cwd?: string; gitRoot?: string; branch?: string; repository?: string };
  content?: string;
  source?: string;
  isAutopilotContinuation?: boolean;
  modelMetrics?: Record<string, { usage?: Totals }>;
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

const FEEDBACK = /^The user rejected this tool call\.\s+User feedback:/;

export const copilot: Reader<Row> = {
  agent: "copilot",
  timedIds: true,
  recognises: ({ type = "", data }) =>
    /^(?:session\.start|user\.message|assistant\.message)$/.test(type) && Boolean(data),

  open(recorder, file) {
    const main = recorder.session;
    const name = basename(file.path).replace(/\.jsonl.*/, "");
    main.id = name === "events" ? basename(dirname(file.path)) : name;
    const usage = copilotUsage(recorder);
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
        const key = isLongId(id) ? id : `${session.id} ${id ?? recorder.line}`;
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
            if (isInjected(data) && !agentId) recorder.automated(key, content, "harness");
            else recorder.user(key, [content]);
            break;
          case "assistant.message":
            replies.set(agentId, { model, response: recorder.responseId(key) });
            recorder.message(key, content, replies.get(agentId));
            if (data.outputTokens) usage.response(key, model, data.outputTokens);
            break;
          case "session.shutdown":
            for (const [used, metrics] of Object.entries(data.modelMetrics ?? {}))
              usage.totals(key, used, metrics.usage ?? {});
            break;
          case "tool.execution_start":
            recorder.call(key, toolCallId, data.toolName ?? "", data.arguments, replies.get(agentId));
            break;
          case "tool.execution_complete": {
            recorder.result(toolCallId, resultOf(data));
            const [, feedback] = data.error?.message?.split(FEEDBACK) ?? [];
            // It is the person who rejects a sub-agent's call, too.
            if (feedback) recorder.enter("");
            if (feedback) recorder.user(key, [feedback], "rejection");
            break;
          }
          case "abort":
            if (data.reason?.startsWith("user")) recorder.interrupt(key);
            break;
        }
      },
    };
  },
};

function isInjected({ source, isAutopilotContinuation }: Data): boolean {
  return Boolean(isAutopilotContinuation || (source && source !== "user"));
}

/** A response states only its output. The rest comes as each model's totals when the session closes, if it does. */
function copilotUsage(recorder: Recorder) {
  /** Each model's responses since the session last closed, and its totals then. */
  const responses = new Map<string, MomentOf<"usage">[]>();
  const earlier = new Map<string, Totals>();

  return {
    response(key: string, model: string | undefined, outputTokens: number): void {
      append(
        responses,
        model ?? "",
        recorder.usage(key, model, { inputTokens: null, cachedTokens: null, outputTokens }),
      );
    },

    /** The totals go on the last response, so that both sums and the number of responses are right. */
    totals(key: string, model: string, totals: Totals): void {
      const since = responses.get(model) ?? responses.get("") ?? [];
      if (!responses.delete(model)) responses.delete("");
      const counted = tokenSum(...since.map(({ outputTokens }) => outputTokens));
      // After a resume, some versions count on from the earlier totals and others start again.
      const before = earlier.get(model) ?? {};
      const countsOn = tokenSum(totals.outputTokens) >= counted + tokenSum(before.outputTokens);
      const added = (name: keyof Totals) =>
        Math.max(0, tokenSum(totals[name]) - (countsOn ? tokenSum(before[name]) : 0));
      earlier.set(model, totals);
      if (added("inputTokens") === 0) return;
      const last = since.at(-1) ?? recorder.usage(`${key} ${model}`, model, { outputTokens: added("outputTokens") });
      last.cachedTokens = added("cacheReadTokens");
      last.inputTokens = Math.max(0, added("inputTokens") - last.cachedTokens);
    },
  };
}

function resultOf({ success, result, error }: Data): CallResult {
  if (success === false) {
    const message = error?.message ?? "";
    if (error?.code === "rejected" || /user (?:rejected|denied)/i.test(message)) return { outcome: "rejected" };
    return { outcome: error?.code === "denied" ? "blocked" : "failed", error: message };
  }
  // `success` stays true when a command exits with an error. What hooks add comes after the line that says so.
  const [output = ""] = (result?.content ?? "").split(
    /\n\nTool "\w+" succeeded\. Additional guidance from postToolUse hooks:/,
    1,
  );
  const exit = /<(?:shellId: \S+ completed|exited) with exit code (-?\d+)>\s*$/.exec(output);
  if (!exit || exit[1] === "0") return { outcome: "ok", error: output };
  return { outcome: "failed", exitCode: Number(exit[1]), error: output.slice(0, exit.index) };
}
