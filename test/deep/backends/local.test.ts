import { expect, test } from "vitest";
import { localBackend } from "../../../src/deep/backends/local.ts";
import { deepSettings } from "../../../src/home/settings/deep.ts";
import { deepBox, familyOn, linesIn, listening, replyOf } from "../model-server.ts";

const completion = (content, promptTokens = 0, finish_reason = "stop") => [
  200,
  { choices: [{ finish_reason, message: { content } }], usage: { prompt_tokens: promptTokens, completion_tokens: 5 } },
];

function serve(answer, properties = {}) {
  return listening(({ url, headers }, response, body) => {
    const listed = { "/v1/models": { data: [{ id: "nomic-embed" }, { id: "small" }] }, "/props": properties }[url];
    const [status, value] = listed ? [200, listed] : answer(body, headers);
    response.writeHead(status).end(JSON.stringify(value));
  });
}

test("it asks the server's own model with no key, within the context that the server reports", async () => {
  const seen = [];
  const url = await serve((body, headers) => seen.push({ body, headers }) && completion("{}"), {
    default_generation_settings: { n_ctx: 8000 },
  });
  const backend = await localBackend(deepSettings.parse({ baseUrl: `${url}/v1/` }));
  expect(backend.maxRequestTokens).toBe(6000);
  await backend.ask({ text: "x".repeat(3000), schema: { type: "object" } });
  expect(seen[0].body).toMatchObject({ model: "small", max_tokens: 7000, response_format: { type: "json_schema" } });
  expect(seen[0].headers.authorization).toBeUndefined();
});

test.each([
  ["a count too low for the text", completion("{}", 1000), /read only 1000 tokens/],
  ["a count that is the size of a context", completion("{}", 4096), /read only 4096 tokens/],
  ["a reply that ran out of room", completion('{"a', 5000, "length"), /ran out of room/],
  ["an empty reply", completion("", 5000), /empty reply/],
  ["an error object", [400, { error: { message: "exceeds the available context size" } }], /no room.*context size/],
  ["an error string under 200", [200, { error: "Model not loaded" }], /refused the request: Model not loaded/],
])("%s is no answer", async (_name, answer, message) => {
  const backend = await localBackend(deepSettings.parse({ baseUrl: await serve(() => answer) }));
  await expect(backend.ask({ text: "word ".repeat(4000), schema: {} })).rejects.toThrow(message);
});

test("a reply that reaches the person's own limit names that setting, not the context", async () => {
  const baseUrl = await serve(() => completion('{"a', 0, "length"));
  const backend = await localBackend(deepSettings.parse({ baseUrl, maxOutputTokens: 5 }));
  expect(await backend.ask({ text: "Hello", schema: {} })).toMatchObject({
    ending: "cut off",
    advice: expect.stringContaining("maxOutputTokens"),
  });
});

test("requests shrink until the server reads them whole, and no prompt is lost", async () => {
  const read = [];
  const baseUrl = await serve(({ messages: [, { content }] }) => {
    if (linesIn(content).length > 2) return completion(replyOf(), 100);
    read.push(...linesIn(content));
    return completion(replyOf({ corrections: linesIn(content) }));
  });
  const box = await deepBox([1, 2, 3, 4, 5].map((day) => familyOn(day, `${"abcde"[day - 1].repeat(5)} `.repeat(150))));
  box.configure({ backend: "local", baseUrl });
  expect(await box.deep()).toMatchObject({ status: "answered" });
  expect(read).toHaveLength(5);
  expect(await box.sql("SELECT DISTINCT verdict, judge FROM prompts")).toEqual([
    { verdict: "correction", judge: "model" },
  ]);
});
