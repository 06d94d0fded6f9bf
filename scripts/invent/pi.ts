import { type Files, penFor, TYPICAL_TOKENS } from "./pen.ts";
import type { Scene } from "./story.ts";

export function piFiles(scene: Scene): Files {
  const pen = penFor(scene);
  const id = pen.uuid();
  const rows: object[] = [{ type: "session", version: 3, id, timestamp: pen.tick(), cwd: scene.cwd }];
  const add = (message: object) =>
    rows.push({ type: "message", id: pen.id("").slice(0, 8), timestamp: pen.tick(), message });

  function reply(content: object[], typical = TYPICAL_TOKENS.other, stopReason = "stop"): void {
    const usage = { input: pen.tokens(TYPICAL_TOKENS.input), output: pen.tokens(typical) };
    add({ role: "assistant", content, model: "claude-opus-4-5", usage, stopReason });
  }
  function call(name: string, input: object, text = "ok", isError = false): void {
    const toolCallId = pen.id("toolu_");
    reply(
      [{ type: "toolCall", id: toolCallId, name, arguments: input }],
      name === "edit" ? TYPICAL_TOKENS.edit : undefined,
      "toolUse",
    );
    add({ role: "toolResult", toolCallId, toolName: name, content: [{ type: "text", text }], isError });
  }

  for (const step of scene.steps) {
    if (step.kind === "prompt") add({ role: "user", content: [{ type: "text", text: step.text }] });
    else if (step.kind === "reply") reply([{ type: "text", text: step.text }]);
    else if (step.kind === "read") call("read", { path: step.text });
    else if (step.kind === "edit")
      call("edit", { path: step.text, edits: [{ oldText: pen.id("old"), newText: pen.id("new") }] });
    else if (step.kind === "interrupt") reply([], 0, "aborted");
    else if (step.kind === "run") {
      const ending = step.exitCode ? `\n\nCommand exited with code ${step.exitCode}` : "";
      call("bash", { command: step.text }, step.output + ending, step.exitCode > 0);
    }
  }
  const started = new Date(scene.startMs).toISOString().replace(/[:.]/g, "-");
  return { [`.pi/agent/sessions/-${scene.cwd.replaceAll("/", "-")}--/${started}_${id}.jsonl`]: rows };
}
