import { createRequire } from "node:module";
import { Argument } from "commander";
import { HOOK_AGENTS, type HookAgent } from "../../hooks/agents.ts";
import { packageFile } from "../../package-file.ts";
import type { Register } from "../context.ts";

// The launcher goes straight to the hook's bundle. This is for the help, and for wrong usage.
export const register: Register = (program) => {
  program
    .command("hook")
    .description("what the agents call: reads a hook's payload on stdin")
    .addArgument(new Argument("<agent>").choices(HOOK_AGENTS))
    .action((agent: HookAgent) => createRequire(import.meta.url)(packageFile("dist/hook.cjs")).runHook(agent));
};
