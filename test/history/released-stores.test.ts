import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { packageFile } from "../../src/package-file.ts";
import { sandbox } from "../support/sandbox.ts";

// Each folder is a store as the release with that format left it: the demo's history, and a decision of each kind.
// Its transcripts are gone. A stored fixture never changes.
test.each(readdirSync(packageFile("fixtures/stores")))("a store of format %s opens whole", (version) => {
  const { store, json } = sandbox();
  cpSync(packageFile(`fixtures/stores/${version}`), store.folder, { recursive: true });
  writeFileSync(store.history, gunzipSync(readFileSync(`${store.history}.gz`)));

  expect(json(["scan", "--full"])).toMatchObject({ sessions: 41, prompts: 116 });
  const counts = ["tool_calls", "messages", "usage"].map((view) => `(SELECT count(*) FROM ${view}) AS ${view}`);
  expect(json(["sql", `SELECT ${counts}`])).toEqual([{ tool_calls: 186, messages: 71, usage: 233 }]);
  expect(json(["prompts"]).filter(({ relabelled }) => relabelled)).toMatchObject([{ verdict: "correction" }]);
  expect(json(["lessons", "list"])).toMatchObject([{ summary: "Use pnpm, not npm", priority: 8 }]);
  expect(json(["lessons", "list", "--all"])).toHaveLength(2);
  expect(json(["effect"])).toMatchObject([{ deliveries: 1 }]);
  expect(json(["guards", "list"]).filter(({ enabled }) => enabled)).toMatchObject([{ name: "send-gate" }]);

  const queue = json(["candidates"]).map(({ summary }) => summary);
  expect(queue).toContainEqual(expect.stringContaining("changelog"));
  expect(queue).not.toContainEqual(expect.stringContaining("comments"));
});
