import { randomUUID } from "node:crypto";

/** Gives times ten seconds apart. */
function clockFrom(at) {
  let ms = Date.parse(at) - 10_000;
  return () => {
    ms += 10_000;
    return new Date(ms).toISOString();
  };
}

/** Builds a Codex rollout. */
export function rollout({ id = randomUUID(), at = "2026-03-03T10:00:00Z", ...header } = {}) {
  const now = clockFrom(at);
  const rows = [];
  const builder = {
    id,
    rows,
    add(type, payload) {
      rows.push({ timestamp: now(), type, payload });
      return builder;
    },
    event: (type, fields) => builder.add("event_msg", { type, ...fields }),
    call: (name, input, callId = "c1") =>
      builder.add("response_item", { type: "function_call", name, call_id: callId, arguments: JSON.stringify(input) }),
    turn: (text, reply = "Done.", turn = randomUUID()) =>
      builder
        .event("task_started", { turn_id: turn })
        .add("response_item", { type: "message", role: "user", content: [{ text }] })
        .event("user_message", { message: text })
        .add("response_item", { type: "message", role: "assistant", content: [{ text: reply }] }),
  };
  return builder.add("session_meta", { id, cwd: "/home/dev/shop", source: "vscode", ...header });
}

/** Makes the rows of a Gemini CLI session. */
export function geminiRows(at = "2026-03-03T10:00:00Z") {
  const now = clockFrom(at);
  const message = (type) => (content, fields) => ({ id: randomUUID(), timestamp: now(), type, content, ...fields });
  return { header: { sessionId: randomUUID(), projectHash: "0a" }, user: message("user"), reply: message("gemini") };
}

/** Makes the events of a Copilot CLI session. */
export function copilotEvents(at = "2026-03-03T10:00:00Z") {
  const now = clockFrom(at);
  return (type, data, fields) => ({ type, data, id: randomUUID(), timestamp: now(), ...fields });
}
