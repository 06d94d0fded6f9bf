import { chmodSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { runDeepScan } from "../../../src/cli/scan/deep.ts";
import { deepBox, linesIn, replyOf, rule, stream, withModel } from "../../deep/model-server.ts";
import { session } from "../../support/transcript.ts";

function contextOf({ host, store }) {
  const shown = [];
  const show = (text) => shown.push(text);
  return { host, store, print: show, note: show, columns: 100, shown };
}

afterEach(() => {
  process.exitCode = undefined;
});

/** A stand-in for an agent's program, which notes its call and then runs `script`. */
async function withProgram(name, script) {
  const box = await deepBox();
  const program = box.write(`bin/${name}`, `#!/bin/sh\necho "$TOLDYOU_OFF" >> "$HOME/calls"\n${script}\n`);
  chmodSync(program, 0o755);
  box.env.PATH = dirname(program);
  return { ...box, wasCalled: () => existsSync(join(box.home, "calls")) };
}
const ANSWER = `printf '%s' '${JSON.stringify({ result: replyOf({ rules: [rule([1, 2])] }) })}'`;

test("a dry run prints what would be sent, and a real one what came of it, as plain text", async () => {
  const rules = [
    rule([1, 2]),
    rule([2, 3], { summary: "Clear\x1b[2J the screen", solution: "Wipe the screen after each test run." }),
  ];
  const box = await withModel((response) => stream(response, replyOf({ rules })));
  const context = contextOf(box);
  await runDeepScan(context, { deep: true, dryRun: true });
  await runDeepScan(context, { deep: true });
  const [preview, , progress, report] = context.shown;
  expect(preview).toContain(box.requests[0].text);
  expect(preview).toMatch(/Would send excerpts of 3 prompts from 3 conversations \(about [\d,]+ tokens/);
  expect(progress).toBe("Reading part 1 of 1…");
  expect(report).toMatch(/2 new candidates.*Propose a design.*Clear the screen/s);
});

test("nothing goes through an agent without a yes, and another maker is named", async () => {
  const box = await withProgram("gemini", "exit 1");
  const refused = runDeepScan(contextOf(box), { deep: true });
  await expect(refused).rejects.toThrow(/tokens.* to Google.*\n.*conversations with Claude Code.*\nAdd --yes/);
  expect(box.wasCalled()).toBe(false);
});

test("the config sends only through the agent that it names, and --auto only after that", async () => {
  const box = await withProgram("claude", ANSWER);
  const context = contextOf(box);
  await expect(runDeepScan(context, { deep: true, auto: true, yes: true })).rejects.toThrow("only after an opt-in");
  box.configure({ enabled: true });
  expect(await runDeepScan(context, {})).toBeUndefined();
  expect(context.shown).toEqual([expect.stringContaining("neither deep.backend nor ANTHROPIC_API_KEY")]);
  expect(box.wasCalled()).toBe(false);

  box.configure({ enabled: true, backend: "claude" });
  expect(await runDeepScan(context, { auto: true })).toMatchObject({ status: "answered", candidates: { length: 1 } });
  expect(readFileSync(join(box.home, "calls"), "utf8")).toBe("1\n");
});

test("a spent quota and Ctrl-C leave the prompts waiting", async () => {
  const quota = `echo '{"is_error":true,"result":"Weekly limit reached"}'; exit 1`;
  const box = await withProgram("claude", '. "$HOME/step"');
  const run = () => runDeepScan(contextOf(box), { deep: true, yes: true });
  box.write("step", quota);
  await expect(run()).rejects.toThrow("claude gave no reply: Weekly limit reached");

  box.write("step", ': > "$HOME/waiting"; exec /bin/sleep 60');
  const stopped = expect(run()).rejects.toMatchObject({ exitCode: 130 });
  await vi.waitUntil(() => existsSync(join(box.home, "waiting")), 20_000);
  process.listeners("SIGINT").find(({ name }) => name === "onSignal")("SIGINT");
  await stopped;

  box.write("step", ANSWER);
  expect(await run()).toMatchObject({ status: "answered", prompts: 3 });
});

test("requests are written for any model, and replies read as people save them", async () => {
  const box = await deepBox();
  const { requests } = box.json(["scan", "--deep", "--requests", "asks"]);
  expect(requests).toMatchObject([{ moments: [1, 2, 3].map(() => ({ line: 2, file: expect.any(String) })) }]);
  const [{ name }] = requests;
  const text = readFileSync(join(box.home, `asks/${name}.txt`), "utf8");
  expect(text).toContain('"required":["corrections"');

  const context = contextOf(box);
  const read = () => runDeepScan(context, { deep: true, replies: "asks" });
  expect(await read()).toMatchObject({ replies: 0, requests: [{ name }] });
  box.write(`asks/${name}.json`, Buffer.from(`\ufeff${replyOf()}`, "utf16le"));
  expect(await read()).toMatchObject({ replies: 0, faults: [{ reason: "it is not saved as UTF-8" }] });
  box.write(`asks/${name}.json`, '{"corrections": "none", "rules": []}');
  await read();
  expect(context.shown.at(-1)).toMatch(/\.json is not a usable reply: corrections: /);
  expect(process.exitCode).toBe(1);

  box.write(
    `asks/${name}.json`,
    `\ufeffHere it is:\r\n\`\`\`json\r\n${replyOf({ rules: [rule(linesIn(text))] })}\r\n\`\`\``,
  );
  expect(await read()).toMatchObject({ replies: 1, requests: [], candidates: { length: 1 } });
  expect(readdirSync(join(box.home, "asks"))).toHaveLength(2);
  await expect(runDeepScan(context, { deep: true, replies: "elsewhere" })).rejects.toThrow("holds no request");

  // An agent that was given the request keeps a transcript of it.
  const pasted = session().user(text).reply(replyOf()).user("Now fix the totals");
  box.write(`.claude/projects/p/${pasted.id}.jsonl`, pasted.text());
  await box.rescan();
  const stored = await box.sql(`SELECT text FROM moments WHERE session LIKE '%${pasted.id}%'`);
  expect(stored).toEqual([{ text: "Now fix the totals" }]);
});
