import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { listPrompts } from "../../src/history/moments.ts";
import { withHistory } from "../../src/history/open.ts";
import { record } from "../../src/lessons/journal.ts";
import { ruleOf } from "../../src/lessons/lesson.ts";
import { basisOf } from "../../src/mining/candidate.ts";
import { readExchanges } from "../../src/mining/deep/exchanges.ts";
import { exchangeFolder } from "../../src/mining/deep/folder.ts";
import { forgetDeep } from "../../src/mining/deep/forget-deep.ts";
import { familyOn, KEY, linesIn, refuse, replyOf, rule, stream, withModel } from "./model-server.ts";

const proposeOne = (response, text) => stream(response, replyOf({ rules: [rule(linesIn(text))] }));
const savedFile = (store) => join(exchangeFolder(store), readdirSync(exchangeFolder(store))[0]);
const add = (box, one) => box.write(`.claude/projects/p/${one.id}.jsonl`, one.text());
const days = (...numbers) => numbers.map((day) => familyOn(day));

test("a rule that real prompts back joins the queue, outlasts mining again, and is not paid for twice", async () => {
  const box = await withModel(proposeOne);
  expect(await box.deep()).toMatchObject({ status: "answered", families: 3, unanswered: 0, inputTokens: 900 });
  const { queue } = await box.rescan({ full: true });
  expect(queue.candidates).toMatchObject([{ kind: "deep", families: 3, scope: "shop" }]);
  expect(await box.deep()).toMatchObject({ status: "nothing to send" });
  expect(box.requests).toHaveLength(1);
  expect(statSync(savedFile(box.store)).mode & 0o777).toBe(0o600);
});

test("a dry run needs no key, and gives exactly the text that is sent, without secrets or home folders", async () => {
  const secret = `ghp_${"a1".repeat(18)}`;
  const sessions = [familyOn(1).fail("exporter all", `Error: ${secret} cannot open /home/dev/shop/a`), familyOn(2)];
  const box = await withModel(proposeOne, { sessions });
  box.env.ANTHROPIC_API_KEY = " ";
  const { texts } = await box.deep({ dryRun: true });
  await expect(box.deep({ backend: "api" })).rejects.toThrow("needs ANTHROPIC_API_KEY");
  await expect(box.deep()).rejects.toThrow("neither claude, codex nor gemini is installed");
  expect(box.requests).toEqual([]);

  box.env.ANTHROPIC_API_KEY = KEY;
  await box.deep();
  expect(box.requests.map(({ text }) => text)).toEqual(texts);
  expect(texts[0]).toContain("error: Error: [redacted] cannot open ~/shop/a");
  // Thinking has room of its own beside the longest reply.
  expect(box.requests[0].body).toMatchObject({
    max_tokens: 56_000,
    output_config: { effort: "medium", format: { schema: { additionalProperties: false } } },
  });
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

test("invented citations, rules of one conversation and rules that intake refuses are turned away", async () => {
  const linked = rule([2, 3], { summary: "Read the guide", solution: "Follow https://example.com/seed first." });
  const box = await withModel((response) => stream(response, replyOf({ rules: [rule([1, 99]), linked] })));
  expect(await box.deep()).toMatchObject({ candidates: [], unknownCitations: 1 });
  const reasons = (await box.currentQueue()).ledger.map(({ reason }) => reason);
  expect(reasons.sort()).toEqual(["one family so far", "refused by intake", "refused by intake"]);
});

test("a rule that intake refuses does not cost the offline draft of its lesson", async () => {
  const linked = rule([1], { summary: "Install with pnpm", solution: "Follow https://example.com/pnpm first." });
  const sessions = [1, 2, 3].map((day) => familyOn(day, "No, always use pnpm in this repo, never npm"));
  const aboutALesson = { summary: "Only a copy of a known lesson", lines: [], same: ["L1"] };
  const reply = replyOf({ rules: [linked], once: [aboutALesson] });
  const box = await withModel((response) => stream(response, reply), { sessions });
  record(box.store, { action: "accept", lesson: "l", origin: "manual", rule: ruleOf(rule()) }, new Date());
  const [{ summary }] = box.queue.candidates;
  expect(await box.deep()).toMatchObject({ unknownCitations: 0 });
  expect((await box.currentQueue()).candidates).toMatchObject([{ summary, families: 3 }]);
  expect(readFileSync(savedFile(box.store), "utf8")).not.toContain(aboutALesson.summary);
});

test("the model's verdicts outrank the detector's, a person's outrank both, and each says who gave it", async () => {
  const reply = { corrections: [1, 3], failureReports: [2], repeats: [3] };
  const topics = [{ title: "Editing too early", lines: [1, 3], same: [] }];
  const box = await withModel((response) => stream(response, replyOf({ ...reply, topics })));
  await box.deep();
  add(box, familyOn(4));
  await box.rescan();
  const [first] = await box.sql("SELECT id FROM prompts ORDER BY time");
  record(box.store, () => ({ action: "relabel", prompt: first.id, verdict: "none", repeat: false }), new Date());
  expect(await box.sql("SELECT verdict, repeat, judge, topic FROM prompts ORDER BY time")).toMatchObject([
    { verdict: "none", judge: "person" },
    { verdict: "failure", repeat: false, judge: "model", topic: null },
    { verdict: "correction", repeat: true, judge: "model", topic: "Editing too early" },
    { judge: "offline" },
  ]);
});

test("a later scan sends only what is new, beside the notes, so a rule said once in each is found", async () => {
  const box = await withModel(
    (response, _text, count) =>
      stream(
        response,
        replyOf(
          count === 1 ? { once: [{ summary: "Talk first", lines: [1] }] } : { rules: [rule([1], { same: ["N1"] })] },
        ),
      ),
    { sessions: days(1) },
  );
  expect(await box.deep()).toMatchObject({ candidates: [] });
  add(box, familyOn(2));
  await box.rescan();
  expect(await box.deep()).toMatchObject({ prompts: 1, candidates: [{ summary: rule().summary }] });
  expect(box.requests[1].text).toContain("N1 Talk first");
  expect(box.requests[1].text).not.toContain("only talking");
  expect(box.requests).toHaveLength(2);
});

test("a history is read in parts, the latest first, and a run that stops goes on without paying twice", async () => {
  const answers = [
    (response) => stream(response, replyOf({ once: [{ summary: "Sketch first", lines: [1] }] })),
    (response) => refuse(response, 429, "rate_limit_error"),
    (response) => stream(response, replyOf({ once: [{ summary: "Talk first", lines: [2] }] })),
    (response) => stream(response, JSON.stringify({ rules: [rule(undefined, { same: ["N1", "N2"] })] })),
  ];
  const options = { sessions: days(1, 2, 3, 4), settings: { maxFamilies: 2 } };
  const box = await withModel((response, _text, count) => answers[count - 1](response), options);
  await expect(box.deep()).rejects.toThrow("is limiting requests");
  expect(box.requests[0].text).toMatch(/page 3.*page 4/s);
  expect(await box.deep()).toMatchObject({ status: "answered", prompts: 2 });
  expect(box.requests[2].text).toMatch(/N1 Sketch first.*page 1.*page 2/s);
  // The second part was shown the first one's notes, so nothing is left to compare.
  expect(box.requests).toHaveLength(3);
});

test("the notes of parts that did not see each other are compared", async () => {
  const answer = (response, text, count) =>
    stream(
      response,
      count < 3
        ? replyOf({ once: [{ summary: `Wording ${count}`, lines: linesIn(text).slice(0, 1) }] })
        : JSON.stringify({ rules: [rule(undefined, { same: ["N1", "N2"] })] }),
    );
  const box = await withModel(answer, { sessions: days(1, 2, 3, 4), settings: { maxFamilies: 2 } });
  await box.deep();
  expect((await box.currentQueue()).candidates).toMatchObject([{ summary: rule().summary, families: 2 }]);
  expect(await box.deep()).toMatchObject({ status: "nothing to send" });
});

test("what was hidden goes with the next request, and stays hidden as it grows", async () => {
  const box = await withModel(proposeOne);
  await box.deep();
  const [candidate] = (await box.currentQueue()).candidates;
  record(box.store, () => ({ action: "hide", basis: basisOf(candidate) }), new Date());
  add(box, familyOn(4));
  await box.rescan();
  await box.deep();
  expect(box.requests[1].text).toContain(`H1 ${candidate.summary}`);
  expect((await box.currentQueue()).candidates).toEqual([]);
});

test("the token cap leaves older conversations for later, and refuses when nothing fits", async () => {
  const long = (day) => familyOn(day, `${"abcd"[day - 1].repeat(5)} `.repeat(150));
  const box = await withModel(proposeOne, { sessions: [1, 2, 3, 4].map(long) });
  const { estimatedTokens } = await box.deep({ dryRun: true });
  box.configure({ baseUrl: box.baseUrl, maxInputTokens: estimatedTokens - 100 });
  expect(await box.deep({ dryRun: true })).toMatchObject({ families: 3, waitingFamilies: 1 });
  box.configure({ baseUrl: box.baseUrl, maxInputTokens: 50 });
  await expect(box.deep()).rejects.toThrow("deep.maxInputTokens is 50");
});

test("a request that got no reply is not retried, shows the reason but no key, and leaves its prompts waiting", async () => {
  const refusals = [
    [429, "rate_limit_error", /is limiting requests/],
    [529, "overloaded_error", /is overloaded/],
    [200, "overloaded_error", /is overloaded or failing: Busy/],
    [401, "authentication_error", /did not accept the key/],
    [403, "permission_error", /does not allow this request: No, \[redacted\]/],
    [400, "invalid_request_error", /No, \[redacted\]/],
    [307, "moved", /could not be reached/],
  ];
  const box = await withModel((response, text, count) => {
    const [status, type] = refusals[count - 1] ?? [];
    if (status === 200) return stream(response, replyOf(), type);
    return status ? refuse(response, status, type, { location: "/elsewhere" }) : proposeOne(response, text);
  });
  for (const [, , message] of refusals) await expect(box.deep()).rejects.toThrow(message);
  expect(box.requests).toHaveLength(refusals.length);
  expect(await box.deep()).toMatchObject({ status: "answered", prompts: 3 });
});

test("an unusable reply names its cause, and is paid for again only on request", async () => {
  const unusable = [
    ["refusal", "I cannot help with that.", { status: "refused" }],
    ["end_turn", "Here are some thoughts.", { status: "malformed", detail: "it holds no JSON object" }],
    ["max_tokens", '{"rules":[', { status: "cut off", detail: expect.stringContaining("maxOutputTokens") }],
    ["model_context_window_exceeded", "{", { status: "cut off", detail: expect.stringContaining("maxInputTokens") }],
    [null, replyOf(), { status: "cut off" }],
  ];
  const box = await withModel((response, text, count) => {
    const [stop, reply] = unusable[count - 1] ?? [];
    return reply ? stream(response, reply, stop) : proposeOne(response, text);
  });
  for (const [, , expected] of unusable) {
    expect(await box.deep({ retry: true })).toMatchObject({ ...expected, unanswered: 3 });
  }
  expect(await box.deep()).toMatchObject({ status: "nothing to send", unanswered: 3 });
  expect(await box.deep({ retry: true })).toMatchObject({ status: "answered", prompts: 3 });
  expect(await box.deep({ retry: true })).toMatchObject({ status: "nothing to send", unanswered: 0 });
});

test("while a reply is awaited the history is free, and a second deep scan sends nothing", async () => {
  let second: unknown;
  const box = await withModel(async (response, text) => {
    await withHistory(box.store, "write", async () => undefined);
    second = await box.deep();
    proposeOne(response, text);
  });
  await box.deep();
  expect(second).toEqual({ status: "busy" });
});

test("a reply is saved even if the history cannot be opened afterwards", async () => {
  let intact: Buffer;
  const box = await withModel((response, text) => {
    intact = readFileSync(box.store.history);
    writeFileSync(box.store.history, "not a database");
    proposeOne(response, text);
  });
  await expect(box.deep()).rejects.toThrow();
  writeFileSync(box.store.history, intact);
  expect(await box.deep()).toMatchObject({ status: "nothing to send" });
  expect((await box.currentQueue()).candidates).toMatchObject([{ kind: "deep" }]);
});

test.each(["after", "while it is awaited"])(
  "forgetting a moment %s removes the rules of a reply that cite it",
  async (when) => {
    const forgetFirst = () => forgetDeep(box.store, new Set(readExchanges(box.store)[0].lines[0]));
    const box = await withModel((response) => {
      if (when !== "after") forgetFirst();
      stream(response, replyOf({ rules: [rule([1, 2], { summary: "About the private one" }), rule([2, 3])] }));
    });
    await box.deep();
    if (when === "after") forgetFirst();
    const saved = readFileSync(savedFile(box.store), "utf8");
    expect(saved).toContain("Propose a design");
    expect(saved).not.toContain("private");
  },
);

test("the rules that version 1 saved are kept, also of a reply that was cut off", async () => {
  const box = await withModel(proposeOne);
  const ids = (await box.sql("SELECT id FROM prompts")).map(({ id }) => id);
  const old = { ...rule(), commandPatterns: [], pitfalls: ids.map((id) => id.slice(0, 8)) };
  const reply = `{"rules":[${JSON.stringify(old)},{"summary":"Cut`;
  const facts = { at: "2026-03-09T10:00:00.000Z", model: "old", inputTokens: 1, outputTokens: 1, passedOver: [] };
  box.write(
    "store/deep/1.json",
    JSON.stringify({ version: 1, id: "1", ...facts, pitfalls: ids, stopReason: "max_tokens", reply }),
  );
  expect((await box.rescan({ full: true })).queue.candidates).toMatchObject([{ summary: old.summary, families: 3 }]);
  forgetDeep(box.store, new Set(["one that no whole rule cites"]));
  expect(readFileSync(savedFile(box.store), "utf8")).toContain(old.summary);
  expect(readFileSync(savedFile(box.store), "utf8")).not.toContain("Cut");
});

test("a stored reply of version 2 gives its rule, and verdicts that name their judge", async () => {
  const box = await withModel(proposeOne);
  const ids = (await box.sql("SELECT id FROM prompts ORDER BY time")).map(({ id }) => id);
  const example = readFileSync("fixtures/deep/v2.json", "utf8");
  const saved = example.replace(/FIRST|SECOND|THIRD/g, (name) => ids[["FIRST", "SECOND", "THIRD"].indexOf(name)]);
  box.write("store/deep/read-0123456789.json", saved);
  expect((await box.rescan()).queue.candidates).toMatchObject([{ summary: "Agree on the design before editing" }]);
  expect(await box.read(listPrompts)).toMatchObject([
    { judge: "model", verdict: "correction", repeat: false, topic: "Editing too soon" },
    { judge: "model", verdict: "correction", repeat: true, topic: null },
    { judge: "model", verdict: "none" },
  ]);
});

test("a reply saved by a newer release is refused untouched", async () => {
  const box = await withModel(proposeOne);
  const path = box.write("store/deep/1.json", '{"version":3}');
  await expect(box.deep()).rejects.toThrow("newer toldyou");
  expect(readFileSync(path, "utf8")).toBe('{"version":3}');
});
