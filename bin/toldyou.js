#!/usr/bin/env node
// CommonJS on purpose: agents run `hook` on every tool call, and starting Node's ESM loader doubles its cost.
if (process.argv[2] === "hook" && !process.argv[3]?.startsWith("-")) require("../dist/hook.cjs");
else import("../dist/cli.js");
