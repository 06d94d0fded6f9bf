import { type Files, penFor } from "./pen.ts";
import type { Scene } from "./story.ts";

const STAMP = new Intl.DateTimeFormat("en-US", {
  weekday: "long",
  month: "short",
  day: "numeric",
  year: "numeric",
  hour: "numeric",
  minute: "2-digit",
  timeZone: "UTC",
});

export function cursorFiles(scene: Scene): Files {
  const pen = penFor(scene);
  const id = pen.uuid();
  const row = (role: string, block: object) => ({ role, message: { content: [block] } });
  const call = (name: string, input: object) => row("assistant", { type: "tool_use", name, input });

  const rows = scene.steps.flatMap((step) => {
    const stamp = STAMP.format(new Date(pen.tick())).replace(/\s/g, " ");
    const path = "text" in step ? `${scene.cwd}/${step.text}` : "";
    if (step.kind === "prompt") {
      return row("user", {
        type: "text",
        text: `<timestamp>${stamp} (UTC+0)</timestamp>\n<user_query>\n${step.text}\n</user_query>`,
      });
    }
    if (step.kind === "reply") return row("assistant", { type: "text", text: step.text });
    if (step.kind === "read") return call("Read", { path });
    if (step.kind === "edit") return call("StrReplace", { path, old_string: pen.id("old"), new_string: pen.id("new") });
    return step.kind === "run" ? call("Shell", { command: step.text }) : [];
  });
  return { [`.cursor/projects/${scene.cwd.slice(1).replaceAll("/", "-")}/agent-transcripts/${id}/${id}.jsonl`]: rows };
}
