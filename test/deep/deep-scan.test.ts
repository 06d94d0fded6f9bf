import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { forgetDeep } from "../../src/deep/forget-deep.ts";
import { withHistory } from "../../src/history/open.ts";
import { record } from "../../src/lessons/journal.ts";
import { basisOf } from "../../src/mining/candidate.ts";
import { exchangeFolder, readExchanges } from "../../src/mining/deep/exchanges.ts";
import { familyOn, KEY, refuse, replyOf, rule, stream, withModel } from "./model-server.ts";

const proposeOne = (response, ids) => stream(response, replyOf([rule(ids)]));
const savedFile = (store) => join(exchangeFolder(store), readdirSync(exchangeFolder(store))[0]);

test("a rule that real pitfalls back joins the queue, outlasts mining again, and is not paid for twice", async () => {
  const box = await withModel(proposeOne);
  expect(await box.deep()).toMatchObject({ status: "answered", families: 3, skipped: 0, inputTokens: 900 });
  const { queue } = await box.rescan({ full: true });
  expect(queue.candidates).toMatchObject([{ kind: "deep", families: 3, type: "hint", scope: "shop" }]);
  expect(await box.deep()).toMatchObject({ status: "nothing to send" });
  expect(box.requests).toHaveLength(1);
  expect(statSync(savedFile(box.store)).mode & 0o777).toBe(0o600);
});

test("a dry run needs no key, and gives exactly the body that is sent, without secrets or home folders", async () => {
  const secret = `ghp_${"a1".repeat(18)}`;
  const sessions = [familyOn(1, `Error: ${secret} cannot open /home/dev/shop/a`), familyOn(2)];
  const box = await withModel(proposeOne, { sessions });
  box.env.ANTHROPIC_API_KEY = " ";
  const { request } = await box.deep({ dryRun: true });
  await expect(box.deep()).rejects.toThrow("needs ANTHROPIC_API_KEY");
  expect(box.requests).toEqual([]);

  box.env.ANTHROPIC_API_KEY = KEY;
  await box.deep();
  expect(box.requests[0].body).toEqual(request);
  expect(box.requests[0].lines[1].error).toBe("Error: [redacted] cannot open ~/shop/a");
  expect(request.output_config.format.schema).toMatchObject({ additionalProperties: false });
});

test("nothing is taken from the process's environment", async () => {
  const box = await withModel(proposeOne);
  vi.stubEnv("ANTHROPIC_API_KEY", "another-key");
  vi.stubEnv("ANTHROPIC_AUTH_TOKEN", "another-token");
  vi.stubEnv("ANTHROPIC_CUSTOM_HEADERS", "x-extra: 1");
  vi.stubEnv("ANTHROPIC_BASE_URL", "not a url");
  await box.deep().finally(vi.unstubAllEnvs);
  const [{ url, headers }] = box.requests;
  expect([url, headers.authorization]).toEqual(["/v1/messages", `Bearer ${KEY}`]);
  expect(JSON.stringify(headers)).not.toMatch(/another|x-extra/);
});

test("invented citations, one-family rules and rules that intake refuses are turned away, and skips counted", async () => {
  const box = await withModel((response, [first, second]) => {
    const linked = rule([first, second], { solution: "Follow the steps at https://example.com/seed first." });
    stream(response, replyOf([rule([first, "deadbeef"]), linked]));
  });
  const result = await box.deep();
  expect(result).toMatchObject({ candidates: [], unknownCitations: 1, skipped: 1 });
  expect(result.refused.map(({ reasons }) => reasons[0])).toEqual([
    "its pitfalls do not span two families",
    "solution holds a link, which mined text may not",
  ]);
});

test("the latest families go first, and what was hidden goes with the next and stays hidden", async () => {
  const sessions = [1, 2, 3, 4].map((day) => familyOn(day));
  const box = await withModel(proposeOne, { sessions, settings: { maxFamilies: 2 } });
  expect(await box.deep()).toMatchObject({ families: 2, waitingFamilies: 2 });
  expect(box.requests[0].lines.map(({ error }) => /x+/.exec(error)[0].length)).toEqual([4, 3]);
  const [candidate] = (await box.currentQueue()).candidates;
  record(box.store, () => ({ action: "hide", basis: basisOf(candidate) }), new Date());

  expect(await box.deep()).toMatchObject({ candidates: [], duplicates: 1 });
  expect(box.requests[1].lines[0]).toEqual({ hidden: candidate.summary });
});

test("the token cap leaves families for later, and refuses when two do not fit", async () => {
  const { estimatedTokens } = await (await withModel(proposeOne)).deep({ dryRun: true });
  const capped = await withModel(proposeOne, { settings: { maxInputTokens: estimatedTokens - 1 } });
  expect(await capped.deep({ dryRun: true })).toMatchObject({ families: 2, waitingFamilies: 1 });
  const tiny = await withModel(proposeOne, { settings: { maxInputTokens: 50 } });
  await expect(tiny.deep()).rejects.toThrow("deep.maxInputTokens is 50");
});

test("a request that the server did not take is not retried, shows no key, and leaves its pitfalls waiting", async () => {
  const refusals = [
    [429, "rate_limit_error", /is limiting requests/],
    [529, "overloaded_error", /is overloaded/],
    [401, "authentication_error", /did not accept the key/],
    [400, "invalid_request_error", /No, \[redacted\]/],
    [307, "moved", /could not be reached/],
  ];
  const box = await withModel((response, ids, count) => {
    const [status, type] = refusals[count - 1] ?? [];
    return status ? refuse(response, status, type, { location: "/elsewhere" }) : proposeOne(response, ids);
  });
  for (const [, , message] of refusals) await expect(box.deep()).rejects.toThrow(message);
  expect(box.requests).toHaveLength(refusals.length);
  expect(await box.deep()).toMatchObject({ status: "answered", pitfalls: 3 });
});

test.each([
  ["refused", "refusal", () => "I cannot help with that.", 0],
  ["malformed", "end_turn", () => "Here are some thoughts.", 0],
  ["cut off", "max_tokens", (ids) => replyOf([rule(ids.slice(0, 2)), rule(ids)]).slice(0, -150), 1],
  ["cut off", null, (ids) => replyOf([rule(ids.slice(0, 2)), rule(ids)]).slice(0, -150), 1],
])(
  "a reply that is %s (%s) keeps its whole rules, and is paid for again only on request",
  async (status, stop, text, kept) => {
    const sessions = [1, 2, 3, 4].map((day) => familyOn(day));
    const answer = (response, ids, count) =>
      count === 1 ? stream(response, text(ids), stop) : proposeOne(response, ids);
    const box = await withModel(answer, { sessions });
    const skipped = 4 - 2 * kept;
    expect(await box.deep()).toMatchObject({ status, skipped, candidates: { length: kept } });
    expect(await box.deep()).toMatchObject({ status: "nothing to send", unanswered: skipped });
    expect(await box.deep({ retry: true })).toMatchObject({ status: "answered", pitfalls: skipped });
    expect(await box.deep({ retry: true })).toMatchObject({ status: "nothing to send", unanswered: 0 });
  },
);

test("while a reply is awaited the history is free, and a second deep scan sends nothing", async () => {
  let second: unknown;
  const box = await withModel(async (response, ids) => {
    await withHistory(box.store, "write", async () => undefined);
    second = await box.deep();
    proposeOne(response, ids);
  });
  await box.deep();
  expect(second).toEqual({ status: "busy" });
});

test("a reply is saved even if the history cannot be opened afterwards", async () => {
  let intact: Buffer;
  const box = await withModel((response, ids) => {
    intact = readFileSync(box.store.history);
    writeFileSync(box.store.history, "not a database");
    proposeOne(response, ids);
  });
  await expect(box.deep()).rejects.toThrow();
  writeFileSync(box.store.history, intact);
  expect(await box.deep()).toMatchObject({ status: "nothing to send" });
  expect((await box.currentQueue()).candidates).toMatchObject([{ kind: "deep" }]);
});

test.each(["after", "while it is awaited"])(
  "forgetting a moment %s removes the rules of a reply that cite it",
  async (when) => {
    const forgetLatest = () => forgetDeep(box.store, new Set(readExchanges(box.store)[0].pitfalls.slice(0, 1)));
    const box = await withModel((response, ids) => {
      if (when !== "after") forgetLatest();
      stream(response, replyOf([rule(ids, { summary: "About the private one" }), rule(ids.slice(1))]));
    });
    await box.deep();
    if (when === "after") forgetLatest();
    const saved = readFileSync(savedFile(box.store), "utf8");
    expect(saved).toContain("Seed the ledger");
    expect(saved).not.toContain("private");
  },
);

test("a reply saved by a newer release is refused untouched", async () => {
  const box = await withModel(proposeOne);
  const path = box.write("store/deep/1.json", '{"version":2}');
  await expect(box.deep()).rejects.toThrow("newer toldyou");
  expect(readFileSync(path, "utf8")).toBe('{"version":2}');
});
