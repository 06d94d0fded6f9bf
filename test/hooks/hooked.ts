import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { respond } from "../../src/hooks/respond.ts";
import { recordAll } from "../../src/lessons/journal.ts";
import { ruleOf } from "../../src/lessons/lesson.ts";
import { BIN, sandbox } from "../support/sandbox.ts";

export const ON_LS = { commandPatterns: ["^ls"] };

/** A sandbox with a project called shop, and the hooks run in this process. `lessons` maps ids to rules. */
export function hooked(lessons = {}, config = {}) {
  const box = sandbox();
  const cwd = dirname(dirname(box.write("shop/.git/config", "")));
  const started = [];
  const host = { ...box.host, cwd };
  const runtime = { host, store: box.store, programFile: BIN, startDetached: async (words) => started.push(words) };

  function learn(rules) {
    const decisions = Object.entries(rules).map(([id, fields]) => {
      const rule = ruleOf({ summary: `About ${id}`, problem: `Why ${id}`, solution: `Remedy ${id}.`, ...fields });
      return { action: "accept", lesson: id, origin: "manual", rule };
    });
    recordAll(box.store, () => decisions, new Date());
  }

  function configure(settings) {
    mkdirSync(box.store.folder, { recursive: true });
    writeFileSync(box.store.config, typeof settings === "string" ? settings : JSON.stringify(settings));
  }

  const payload = (name, fields) => JSON.stringify({ session_id: "s1", cwd, hook_event_name: name, ...fields });

  async function send(name, fields = {}, agent = "claude-code") {
    const printed = await respond(runtime, agent, payload(name, fields));
    const raw = printed ? JSON.parse(printed) : undefined;
    const { additionalContext: context, permissionDecisionReason: denial } = raw?.hookSpecificOutput ?? {};
    const lessons = Array.from((context ?? denial ?? "").matchAll(/Remedy (\w+)\./g), ([, id]) => id);
    return { raw, context, denial, notice: raw?.systemMessage, lessons };
  }

  learn(lessons);
  configure(config);
  return {
    ...box,
    ...{ cwd, host, runtime, started, learn, configure, payload, send },
    transcript: (...rows) => box.write(join("log", "t.jsonl"), rows.map((row) => `${JSON.stringify(row)}\n`).join("")),
    begin: (source = "startup", fields = {}) => send("SessionStart", { source, ...fields }),
    prompt: (prompt, fields = {}) => send("UserPromptSubmit", { prompt, ...fields }),
    shell: (command, fields = {}) => send("PreToolUse", { tool_name: "Bash", tool_input: { command }, ...fields }),
  };
}
