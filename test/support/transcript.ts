import { randomUUID } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { once } from "es-toolkit";
import { withHistory } from "../../src/history/open.ts";
import { createStore, PRIVATE_FILE } from "../../src/home/home.ts";
import { readHistory } from "../../src/scan/derive/current.ts";
import { scan } from "../../src/scan/scan.ts";
import { sandbox } from "./sandbox.ts";

export const jsonl = (rows) => rows.map((row) => `${JSON.stringify(row)}\n`).join("");

/** Builds a Claude Code transcript. Each step takes ten seconds, and returns the builder. */
export function session({
  id = randomUUID(),
  cwd = "/home/dev/shop",
  at = "2026-03-02T10:00:00Z",
  branch = "main",
  model = "model-a",
  ...common
} = {}) {
  const rows = [];
  let clock = Date.parse(at);
  const builder = {
    id,
    rows,
    row(fields) {
      const timestamp = new Date(clock).toISOString();
      clock += 10_000;
      rows.push({
        uuid: randomUUID(),
        parentUuid: rows.at(-1)?.uuid ?? null,
        sessionId: id,
        cwd,
        gitBranch: branch,
        entrypoint: "cli",
        timestamp,
        ...common,
        ...fields,
      });
      return builder;
    },
    user: (content, fields = {}) => builder.row({ type: "user", message: { role: "user", content }, ...fields }),
    reply(content, outputTokens = 10) {
      const usage = { input_tokens: 100, output_tokens: outputTokens };
      const blocks = typeof content === "string" ? [{ type: "text", text: content }] : content;
      return builder.row({
        type: "assistant",
        message: { id: `msg_${randomUUID()}`, role: "assistant", model, content: blocks, usage },
      });
    },
    /** A call and its result, which is an error if `error` is given. */
    call(name, input, error, fields = {}) {
      const callId = `toolu_${randomUUID()}`;
      builder.reply([{ type: "tool_use", id: callId, name, input }]);
      return builder.user(
        [{ type: "tool_result", tool_use_id: callId, content: error ?? "ok", is_error: error !== undefined }],
        fields,
      );
    },
    run: (command) => builder.call("Bash", { command }),
    fail: (command, output, exitCode = 1) => builder.call("Bash", { command }, `Exit code ${exitCode}\n${output}`),
    edit: (path, before = "a", after = "b") =>
      builder.call("Edit", { file_path: path, old_string: before, new_string: after }),
    reject(name, input, feedback) {
      const said = feedback ? ` To tell you how to proceed, the user said:\n${feedback}` : "";
      return builder.call(name, input, `The user doesn't want to proceed with this tool use.${said}`);
    },
    interrupt: () => builder.user([{ type: "text", text: "[Request interrupted by user]" }]),
    text: () => jsonl(rows),
  };
  return builder;
}

// Creating a history is a third of a small scan, so it is done once and copied.
const emptyHistory = once(async () => {
  const { store } = sandbox();
  await withHistory(store, "write", async () => {});
  return readFileSync(store.history);
});

/** A sandbox whose Claude Code folder holds these sessions, scanned in this process. */
export async function scanned(sessions, box = sandbox()) {
  for (const one of sessions) box.write(`.claude/projects/p/${one.id}.jsonl`, one.text());
  createStore(box.store);
  if (!existsSync(box.store.history)) writeFileSync(box.store.history, await emptyHistory(), { mode: PRIVATE_FILE });
  const rescan = (options) => scan(box.host, box.store, { withQueue: true, ...options });
  const read = (work) => readHistory(box.store, work);
  const sql = (text) => read((history) => history.sql(text));
  return { ...box, ...(await rescan()), rescan, read, sql };
}
