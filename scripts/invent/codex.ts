import { type Files, penFor, TYPICAL_TOKENS } from "./pen.ts";
import type { Scene } from "./story.ts";

export function codexFiles(scene: Scene): Files {
  const pen = penFor(scene);
  const id = pen.uuid();
  const rows: object[] = [];
  const add = (type: string, payload: object) => rows.push({ timestamp: pen.tick(), type, payload });
  let total = 0;

  function bill(typical: number): void {
    const last = { input_tokens: pen.tokens(TYPICAL_TOKENS.input), output_tokens: pen.tokens(typical) };
    total += last.input_tokens + last.output_tokens;
    add("event_msg", {
      type: "token_count",
      info: { total_token_usage: { total_tokens: total }, last_token_usage: last },
    });
  }

  add("session_meta", { id, cwd: scene.cwd, source: scene.headless ? "exec" : "cli", git: { branch: scene.branch } });
  add("turn_context", { cwd: scene.cwd, model: "gpt-5.5" });
  for (const step of scene.steps) {
    const call_id = pen.id("call_");
    if (step.kind === "prompt") {
      add("event_msg", { type: "task_started", turn_id: pen.uuid() });
      add("response_item", { type: "message", role: "user", content: [{ type: "input_text", text: step.text }] });
      add("event_msg", { type: "user_message", message: step.text });
    } else if (step.kind === "reply") {
      add("response_item", { type: "message", role: "assistant", content: [{ type: "output_text", text: step.text }] });
      bill(TYPICAL_TOKENS.other);
    } else if (step.kind === "edit") {
      const input = `*** Begin Patch\n*** Update File: ${step.text}\n-${pen.id("old")}\n+${pen.id("new")}\n*** End Patch`;
      add("response_item", { type: "custom_tool_call", call_id, name: "apply_patch", input });
      add("response_item", { type: "custom_tool_call_output", call_id, output: "Success." });
      bill(TYPICAL_TOKENS.edit);
    } else if (step.kind === "run") {
      add("response_item", {
        type: "function_call",
        call_id,
        name: "exec_command",
        arguments: JSON.stringify({ cmd: step.text }),
      });
      const output = `Wall time: 0.4 seconds\nProcess exited with code ${step.exitCode}\nOutput:\n${step.output}`;
      add("response_item", { type: "function_call_output", call_id, output });
      bill(TYPICAL_TOKENS.other);
    } else if (step.kind === "interrupt") add("event_msg", { type: "turn_aborted", reason: "interrupted" });
  }
  const started = new Date(scene.startMs).toISOString().slice(0, 19).replaceAll(":", "-");
  return { [`.codex/sessions/${started.slice(0, 10).replaceAll("-", "/")}/rollout-${started}-${id}.jsonl`]: rows };
}
