import { expect, test } from "vitest";
import { runDeepScan, wantsDeepScan } from "../../../src/cli/scan/deep.ts";
import { replyOf, rule, stream, withModel } from "../../deep/model-server.ts";

function contextOf({ host, store }) {
  const shown = [];
  const show = (text) => shown.push(text);
  return { host, store, print: show, note: show, columns: 100, shown };
}

test("a dry run prints what would be sent, and a real one what came of it, as plain text", async () => {
  const box = await withModel((response, [first, second]) =>
    stream(response, replyOf([rule([first, second]), rule([first], { summary: "Clear\x1b[2J the screen" })])),
  );
  const context = contextOf(box);
  await runDeepScan(context, { dryRun: true });
  await runDeepScan(context);
  const [preview, , report] = context.shown;
  expect(preview).toContain(box.requests[0].body.system);
  expect(preview).toContain(box.requests[0].body.messages[0].content);
  expect(preview).toMatch(/Would send 3 pitfalls of 3 families, about [\d,]+ tokens/);
  expect(report).toMatch(/1 new candidate.*Seed the ledger.*Clear the screen.*skipped 1 pitfall/s);
});

test("a deep scan is wanted only by its flag, or by the config together with a key", async () => {
  const plain = contextOf(await withModel(() => undefined));
  expect([undefined, true].map((flag) => wantsDeepScan(plain, flag))).toEqual([false, true]);
  const optedIn = contextOf(await withModel(() => undefined, { settings: { enabled: true } }));
  expect([undefined, false].map((flag) => wantsDeepScan(optedIn, flag))).toEqual([true, false]);
  optedIn.host.env.ANTHROPIC_API_KEY = undefined;
  expect(wantsDeepScan(optedIn, undefined)).toBe(false);
  expect(optedIn.shown).toEqual([expect.stringContaining("ANTHROPIC_API_KEY is not set")]);
});
