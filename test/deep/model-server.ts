import { createServer } from "node:http";
import { onTestFinished } from "vitest";
import { deepScan } from "../../src/deep/deep-scan.ts";
import { updateConfig } from "../../src/home/config.ts";
import { readQueue } from "../../src/queue/queue.ts";
import { sandbox } from "../support/sandbox.ts";
import { scanned, session } from "../support/transcript.ts";

export const KEY = "made-up-key";

/** Answers as the Messages API streams. Without a stop reason, the connection breaks after the text. */
export function stream(response, text, stopReason = "end_turn") {
  const send = (event, then) => response.write(`event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`, then);
  const usage = { input_tokens: 900, output_tokens: 1 };
  response.writeHead(200, { "content-type": "text/event-stream" });
  send({ type: "message_start", message: { id: "msg_1", type: "message", role: "assistant", content: [], usage } });
  send({ type: "content_block_start", index: 0, content_block: { type: "text", text: "" } });
  const delta = (piece) => ({ type: "content_block_delta", index: 0, delta: { type: "text_delta", text: piece } });
  send(delta(text.slice(0, 20)));
  if (!stopReason) return send(delta(text.slice(20)), () => setTimeout(() => response.destroy(), 20));
  if (stopReason.endsWith("_error")) {
    return send({ type: "error", error: { type: stopReason, message: "Busy." } }, () => response.end());
  }
  send(delta(text.slice(20)));
  send({ type: "content_block_stop", index: 0 });
  send({ type: "message_delta", delta: { stop_reason: stopReason }, usage: { output_tokens: 70 } });
  send({ type: "message_stop" });
  response.end();
}

export function refuse(response, status, type, headers = {}) {
  response.writeHead(status, { "content-type": "application/json", ...headers });
  response.end(JSON.stringify({ type: "error", error: { type, message: `No, ${KEY}.` } }));
}

export const rule = (lines, fields = {}) => ({
  summary: "Propose a design, and wait for a go-ahead before editing",
  problem: "The agent edits files while the design is still open.",
  solution: "Describe the change first, and edit only once the user agrees.",
  lines,
  same: [],
  ...fields,
});

export const replyOf = (fields = {}) =>
  JSON.stringify({ corrections: [], failureReports: [], repeats: [], rules: [], once: [], topics: [], ...fields });

/** The numbers of a request's lines that match. */
export const linesIn = (text, pattern = /./) =>
  Array.from(text.matchAll(/^\[(\d+)[^\]]*\] (.*)$/gm)).flatMap(([, number, line]) =>
    pattern.test(line) ? +number : [],
  );

/** Four ways to ask for one thing, which share no words, so that only a model can group them. */
export const WAYS = [
  "Hold on, we were only talking",
  "I wanted a sketch of it first",
  "Nobody gave you the go-ahead",
  "Options before edits, remember",
];

/** One conversation, on the given day of March. */
export const familyOn = (day, text = WAYS[(day - 1) % WAYS.length]) =>
  session({ at: `2026-03-${String(day).padStart(2, "0")}T10:00:00Z`, branch: `work-${day}` })
    .reply(`Rewrote page ${day}.`)
    .user(text);

export async function listening(handle) {
  const server = createServer(async (request, response) => {
    const body = Buffer.concat(await request.toArray()).toString();
    await handle(request, response, body && JSON.parse(body));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

export async function deepBox(sessions = [1, 2, 3].map((day) => familyOn(day)), env = {}) {
  // No agent of this machine may be found.
  const box = await scanned(sessions, sandbox({ PATH: "", ...env }));
  return {
    ...box,
    configure: (deep) => updateConfig(box.store, () => ({ deep })),
    deep: (options) => deepScan(box.host, box.store, options),
    currentQueue: () => box.read((history) => readQueue(history, box.store)),
  };
}

/** A scanned history whose deep scans go to a loopback server. `answer` gets the response, the text and its count. */
export async function withModel(answer, { sessions, settings = {} } = {}) {
  const requests = [];
  const baseUrl = await listening((request, response, body) => {
    const text = body.messages[0].content;
    requests.push({ url: request.url, headers: request.headers, body, text });
    return answer(response, text, requests.length);
  });
  const box = await deepBox(sessions, { ANTHROPIC_API_KEY: KEY });
  box.configure({ baseUrl, ...settings });
  return { ...box, requests, baseUrl };
}
