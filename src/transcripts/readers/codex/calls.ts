import { normalFolder } from "../../../projects/folder-name.ts";
import { clip } from "../../../text/clip.ts";
import { contentText } from "../../moments/content-text.ts";
import type { Recorder } from "../../moments/recorder.ts";
import type { MomentOf } from "../../moments/transcript.ts";
import { callOutput, exited } from "./call-output.ts";
import type { Item, Payload } from "./row.ts";

const RUNNING_OUTPUT_END_CHARS = 16_000;

type Call = MomentOf<"call">;
type RecordCall = (callId: string, name: string, input: unknown) => Call;

/** Pairs calls with their outcomes, which can come from an output, a later poll, or a `CommandExecution` item. */
export function codexCalls(recorder: Recorder, record: RecordCall) {
  /** A code-mode script → the calls written in it. */
  const scripts = new Map<string, string[]>();
  /** Commands in scripts that no item has reported on yet, by their text. */
  const unreported = new Map<string, string[]>();
  const reported = new Set<string>();
  /** The commands of the script that is running. */
  let latestScript: string[] = [];
  const running = new Map<string, { callId: string; output: string }>();
  /** A poll → the process or script that it asks about. */
  const polls = new Map<string, string>();

  function script(callId: string, source: string): void {
    const inner = scriptCalls(source);
    if (inner.length === 0) record(callId, /\btools\.(\w+)\(/.exec(source)?.[1] ?? "exec", undefined);
    const ids = inner.map(({ name, input }, index) => {
      const id = `${callId}#${index}`;
      const { tool, text = "" } = record(id, name, input);
      if (tool === "shell") unreported.set(text, [...(unreported.get(text) ?? []).slice(-20), id]);
      return id;
    });
    if (ids.length > 0) scripts.set(callId, ids);
    latestScript = ids.filter((id) => recorder.callNamed(id)?.tool === "shell");
  }

  function settle(callId: string, output: string, result: ReturnType<typeof callOutput>): void {
    const inner = scripts.get(callId);
    if (!inner) {
      if (!reported.has(callId)) recorder.result(callId, result);
      return;
    }
    latestScript = [];
    for (const id of inner.filter((one) => !reported.has(one))) {
      const isShell = recorder.callNamed(id)?.tool === "shell";
      // A script completes whether or not its commands do. Only one that prints its result shows the exit code.
      const printed = inner.length === 1 ? /"exit_code":\s*(-?\d+)/.exec(output)?.[1] : undefined;
      if (result.outcome !== "ok" || !isShell) recorder.result(id, result);
      else if (printed) recorder.result(id, exited(Number(printed), (result.error ?? "").replaceAll("\\n", "\n")));
    }
  }

  return {
    call({ call_id: callId = "", name = "local_shell", ...payload }: Payload): void {
      if (name === "exec") {
        script(callId, payload.input ?? "");
        return;
      }
      const input = payload.input ?? payload.action ?? parseArguments(payload.arguments);
      const { session_id: process, cell_id: cell } = input as { session_id?: unknown; cell_id?: unknown };
      if (process ?? cell) polls.set(callId, String(process ?? cell));
      record(callId, name, input);
    },

    output({ call_id: callId = "", output: content }: Payload): void {
      const output = contentText(content);
      const polled = polls.get(callId);
      const started = polled === undefined ? undefined : running.get(polled);
      const parsed = callOutput(output);
      const { running: id, error: body = "", ...result } = parsed;
      if (started) recorder.result(callId, { outcome: "ok" });
      const soFar = clip((started?.output ?? "") + body, RUNNING_OUTPUT_END_CHARS, RUNNING_OUTPUT_END_CHARS);
      if (id) running.set(id, { callId: started?.callId ?? callId, output: soFar });
      else if (!started) settle(callId, output, parsed);
      else if (scripts.has(started.callId)) settle(started.callId, output, parsed);
      else if (result.exitCode !== undefined) recorder.result(started.callId, { ...result, error: soFar });
      if (!id && polled !== undefined) running.delete(polled);
    },

    /** The item and the call that ran it are one moment; in code mode their ids differ. */
    execution(item: Item): void {
      if (item.source === "user_shell") return;
      let id = item.id ?? "";
      if (!recorder.callNamed(id)) {
        const call = record(id, "exec_command", { command: item.command, workdir: normalFolder(item.cwd ?? "") });
        const written = unreported.get(call.text ?? "")?.pop();
        // With no match, the script computed its command or a hook rewrote it: the item knows what really ran.
        const guessed = written ? undefined : latestScript.find((one) => !reported.has(one));
        if (guessed) reported.add(guessed);
        recorder.drop(written ? call : recorder.callNamed(guessed ?? ""));
        id = written ?? id;
      }
      reported.add(id);
      const output = item.aggregated_output ?? "";
      if (item.status === "declined") recorder.result(id, { outcome: "rejected" });
      else if (recorder.callNamed(id)?.outcome !== "cancelled") {
        recorder.result(id, exited(item.exit_code ?? (item.status === "failed" ? 1 : 0), output));
      }
    },
  };
}

function parseArguments(json: string | undefined): unknown {
  try {
    return JSON.parse(json ?? "{}") ?? {};
  } catch {
    // Models do write malformed arguments. The call still happened.
    return {};
  }
}

const STRING = /"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`(?:[^`\\]|\\[\s\S])*`/.source;
const COMMAND = new RegExp(`\\b(?:cmd|command)["']?\\s*:\\s*(${STRING})`, "g");
const PATCH = /\*\*\* Begin Patch[\s\S]*?(?:\*\*\* End Patch|$)/g;
const ESCAPES: Record<string, string> = { n: "\n", t: "\t", r: "\r" };

/** The commands and patches written out in a code-mode script. One that the script computes stays unknown. */
function scriptCalls(script: string): { name: string; input: unknown }[] {
  const patches = Array.from(script.matchAll(PATCH), ([patch]) => ({ name: "apply_patch", input: unescaped(patch) }));
  const commands = /tools\.(?:exec_command|shell)/.test(script) ? [...script.replace(PATCH, "").matchAll(COMMAND)] : [];
  return [
    ...patches,
    ...commands.map(([, literal = ""]) => ({ name: "exec_command", input: { cmd: unescaped(literal.slice(1, -1)) } })),
  ];
}

function unescaped(literal: string): string {
  return literal.replace(/\\([\s\S])/g, (_, character: string) => ESCAPES[character] ?? character);
}
