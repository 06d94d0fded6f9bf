// A scripted model for the Messages API (most clients), the Responses API (Codex) and Gemini's, and the client run
// against it.
// Usage: node mock-model.js PLAY.json REQUESTS.jsonl COMMAND...
import { spawn } from "node:child_process";
import { appendFileSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";

const [playFile, requestLog, program, ...words] = process.argv.slice(2);
const { port, subagentTask, prompt, steps } = JSON.parse(readFileSync(playFile, "utf8"));
let replies = 0;

function messagesEvents({ tool, input, say, tokens = 10 }, id) {
  const block = tool ? { type: "tool_use", id: `toolu_${id}`, name: tool, input: {} } : { type: "text", text: "" };
  const delta = tool
    ? { type: "input_json_delta", partial_json: JSON.stringify(input) }
    : { type: "text_delta", text: say };
  const usage = { input_tokens: tokens, output_tokens: 1 };
  return [
    {
      type: "message_start",
      message: { id: `msg_${id}`, type: "message", role: "assistant", model: "mock", content: [], usage },
    },
    { type: "content_block_start", index: 0, content_block: block },
    { type: "content_block_delta", index: 0, delta },
    { type: "content_block_stop", index: 0 },
    { type: "message_delta", delta: { stop_reason: tool ? "tool_use" : "end_turn" }, usage },
    { type: "message_stop" },
  ];
}

function responsesEvents({ tool, namespace, input, say, tokens = 10 }, id) {
  const call = { call_id: `call_${id}`, name: tool, namespace };
  let item = { type: "message", id: `msg_${id}`, role: "assistant", content: [{ type: "output_text", text: say }] };
  if (typeof input === "string") item = { type: "custom_tool_call", ...call, input };
  else if (tool) item = { type: "function_call", ...call, arguments: JSON.stringify(input) };
  const usage = { input_tokens: tokens, output_tokens: 1, total_tokens: tokens + 1 };
  return [
    { type: "response.created", response: { id: `resp_${id}` } },
    { type: "response.output_item.done", item },
    { type: "response.completed", response: { id: `resp_${id}`, usage } },
  ];
}

function geminiEvents({ tool, input, say, tokens = 10 }) {
  const parts = [tool ? { functionCall: { name: tool, args: input } } : { text: say }];
  const usageMetadata = { promptTokenCount: tokens, candidatesTokenCount: 1, totalTokenCount: tokens + 1 };
  return [{ candidates: [{ content: { role: "model", parts }, finishReason: "STOP" }], usageMetadata }];
}

const server = createServer(async (request, response) => {
  const body = await text(request);
  const path = new URL(request.url, "http://localhost").pathname;
  const events = path.endsWith(":streamGenerateContent")
    ? geminiEvents
    : { "/v1/messages": messagesEvents, "/v1/responses": responsesEvents }[path];
  if (!events) return response.writeHead(404).end();
  const fromSubagent = body.includes(subagentTask) && !body.includes(prompt);
  const forTitle = /You are a title generator|Reply with a title for it/.test(body);
  if (!forTitle) appendFileSync(requestLog, `${JSON.stringify({ fromSubagent, body })}\n`);
  const step = (fromSubagent || forTitle ? undefined : steps.shift()) ?? { say: "Finished." };
  if (step.status) return response.writeHead(step.status, { "content-type": "application/json" }).end(step.body);
  response.writeHead(200, { "content-type": "text/event-stream" });
  response.end(
    events(step, replies++)
      .map((event) => `${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`)
      .join(""),
  );
});

server.listen(port, "127.0.0.1", () => {
  spawn(program, words, { stdio: ["ignore", "inherit", "inherit"] }).on("exit", (code) => process.exit(code ?? 1));
});
