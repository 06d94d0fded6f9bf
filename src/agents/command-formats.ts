import { join } from "node:path";
import type { UserHost } from "./agent.ts";
import { claudeCode } from "./claude-code.ts";
import { copilot } from "./copilot.ts";
import { cursor } from "./cursor.ts";
import { gemini } from "./gemini.ts";
import { hermes } from "./hermes.ts";
import { opencode } from "./opencode.ts";
import { pi } from "./pi.ts";

/** How an agent keeps a person's own saved request. */
export interface CommandFormat {
  /** The file to write, and then any others in which a command of that name may be already. */
  files(host: UserHost, name: string): [string, ...string[]];
  syntax: "skill" | "markdown" | "toml";
  /** What the agent replaces with the argument. Absent if it only shows the model what was typed after the name. */
  argument?: string;
  /** What is typed before the name. */
  prefix: string;
}

const skillIn = (home: string, name: string) => join(home, "skills", name, "SKILL.md");
const skillOf = (agent: { home(host: UserHost): string }): CommandFormat => ({
  files: (host, name) => [skillIn(agent.home(host), name)],
  syntax: "skill",
  prefix: "/",
});

/** By agent. */
export const COMMAND_FORMATS: Record<string, CommandFormat> = {
  [claudeCode.name]: {
    // A skill would hide a command file of the same name.
    files: (host, name) => [
      skillIn(claudeCode.home(host), name),
      join(claudeCode.home(host), "commands", `${name}.md`),
    ],
    syntax: "skill",
    argument: "$ARGUMENTS",
    prefix: "/",
  },
  codex: { files: (host, name) => [skillIn(join(host.userHome, ".agents"), name)], syntax: "skill", prefix: "$" },
  [copilot.name]: skillOf(copilot),
  [cursor.name]: skillOf(cursor),
  [hermes.name]: skillOf(hermes),
  [gemini.name]: {
    files: (host, name) => [join(gemini.home(host), "commands", `${name}.toml`)],
    syntax: "toml",
    argument: "{{args}}",
    prefix: "/",
  },
  [opencode.name]: {
    files: (host, name) => [
      join(opencode.home(host), "commands", `${name}.md`),
      join(opencode.home(host), "command", `${name}.md`),
    ],
    syntax: "markdown",
    argument: "$ARGUMENTS",
    prefix: "/",
  },
  [pi.name]: {
    files: (host, name) => [join(pi.home(host), "prompts", `${name}.md`)],
    syntax: "markdown",
    argument: "$ARGUMENTS",
    prefix: "/",
  },
};
