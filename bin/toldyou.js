#!/usr/bin/env node
// CommonJS on purpose: agents run `hook` on every tool call, and starting Node's ESM loader doubles its cost.
const [command, agent, ...rest] = process.argv.slice(2);
const hook = command === "hook" && rest.length === 0 ? require("../dist/hook.cjs") : undefined;
if (hook?.isHookAgent(agent)) hook.runHook(agent);
else import("../dist/cli.js");
