import { type Files, penFor, TYPICAL_TOKENS } from "./pen.ts";
import type { Scene } from "./story.ts";

const REJECTION = "The user doesn't want to proceed with this tool use. To tell you how to proceed, the user said:\n";

export function claudeCodeFiles(scene: Scene, earlierRows: object[]): Files {
  const pen = penFor(scene);
  const sessionId = pen.uuid();
  const folder = `.claude/projects/${scene.cwd.replaceAll("/", "-")}`;
  const copies = (scene.fork ? earlierRows : []) as { sessionId: string }[];
  const rows: object[] = copies.map((row) => ({ ...row, sessionId, forkedFrom: { sessionId: row.sessionId } }));
  const files: Files = { [`${folder}/${sessionId}.jsonl`]: rows };
  const common = { sessionId, cwd: scene.cwd, gitBranch: scene.branch, entrypoint: scene.headless ? "sdk-cli" : "cli" };

  const user = (content: unknown) => ({
    type: "user",
    uuid: pen.uuid(),
    timestamp: pen.tick(),
    ...common,
    message: { role: "user", content },
  });
  function assistant(block: object, typical = TYPICAL_TOKENS.other) {
    const usage = { input_tokens: pen.tokens(TYPICAL_TOKENS.input), output_tokens: pen.tokens(typical) };
    const message = { id: pen.id("msg_"), role: "assistant", model: "claude-sonnet-4-5", content: [block], usage };
    return { type: "assistant", uuid: pen.uuid(), timestamp: pen.tick(), ...common, message };
  }
  function call(name: string, input: object, content = "ok", isError = false) {
    const id = pen.id("toolu_");
    const use = assistant({ type: "tool_use", id, name, input }, name === "Edit" ? TYPICAL_TOKENS.edit : undefined);
    return [use, user([{ type: "tool_result", tool_use_id: id, content, is_error: isError }])];
  }

  for (const step of scene.steps) {
    const file_path = "text" in step ? `${scene.cwd}/${step.text}` : "";
    switch (step.kind) {
      case "prompt":
        rows.push(user(step.text));
        break;
      case "reply":
        rows.push(assistant({ type: "text", text: step.text }));
        break;
      case "edit":
        rows.push(...call("Edit", { file_path, old_string: pen.id("old"), new_string: pen.id("new") }));
        break;
      case "read":
        rows.push(...call("Read", { file_path }));
        break;
      case "skill":
        rows.push(...call("Skill", { skill: step.text }));
        break;
      case "run":
        rows.push(
          ...call(
            "Bash",
            { command: step.text },
            step.exitCode ? `Exit code ${step.exitCode}\n${step.output}` : step.output,
            step.exitCode > 0,
          ),
        );
        break;
      case "reject":
        rows.push(...call("Bash", { command: step.text }, REJECTION + step.feedback, true));
        break;
      case "interrupt":
        rows.push(user("[Request interrupted by user]"));
        break;
      case "subagent": {
        const agentId = pen.id("a");
        rows.push(...call("Agent", { subagent_type: "Explore", prompt: step.text }));
        const own = [
          user(step.text),
          ...call("Grep", { pattern: "export" }),
          assistant({ type: "text", text: "Found them." }),
        ];
        files[`${folder}/${sessionId}/subagents/agent-${agentId}.jsonl`] = own.map((row) => ({
          ...row,
          isSidechain: true,
          agentId,
        }));
      }
    }
  }
  return files;
}
