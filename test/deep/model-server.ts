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
  if (!stopReason) return send(delta(text.slice(20)), () => setTimeout(() => response.destroy(), 100));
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

export const rule = (pitfalls, fields = {}) => ({
  summary: "Seed the ledger before exporting it",
  problem: "The exporter stops when the ledger has not been seeded.",
  solution: "Run the seeding task once before any export.",
  commandPatterns: ["^exporter "],
  pathPatterns: [],
  errorPatterns: [],
  keywords: [],
  ...fields,
  pitfalls,
});

export const replyOf = (rules, others = []) => JSON.stringify({ rules, others });

/** One family, on the given day of March, with one failure that no other tier groups. */
export const familyOn = (day, error = `Error: ledger ${"x".repeat(day)} is empty`) =>
  session({ at: `2026-03-${String(day).padStart(2, "0")}T10:00:00Z`, branch: `work-${day}` })
    .user(`Export ledger ${day}`)
    .fail("exporter all", error);

/** A scanned history whose deep scans go to a loopback server. `answer` gets the response and the ids sent. */
export async function withModel(answer, { sessions = [1, 2, 3].map((day) => familyOn(day)), settings = {} } = {}) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const body = JSON.parse(Buffer.concat(await request.toArray()).toString());
    const lines = body.messages[0].content.split("\n").map((line) => JSON.parse(line));
    requests.push({ url: request.url, headers: request.headers, body, lines });
    const ids = lines.flatMap(({ id }) => id ?? []);
    await answer(response, ids, requests.length);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => server.close().closeAllConnections());
  const box = await scanned(sessions, sandbox({ ANTHROPIC_API_KEY: KEY }));
  updateConfig(box.store, () => ({ deep: { baseUrl: `http://127.0.0.1:${server.address().port}`, ...settings } }));
  const deep = (options) => deepScan(box.host, box.store, options);
  const currentQueue = () => box.read((history) => readQueue(history, box.store));
  return { ...box, requests, deep, currentQueue };
}
