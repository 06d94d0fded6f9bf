import { join } from "node:path";
import { type Agent, expandHome, type UserHost } from "./agent.ts";

const home = (host: UserHost) => expandHome(host.env.PI_CODING_AGENT_DIR || join("~", ".pi", "agent"), host);

export const pi = {
  name: "pi",
  title: "Pi",
  overrides: ["PI_CODING_AGENT_DIR", "PI_CODING_AGENT_SESSION_DIR"],
  home,
  transcriptFolders(host, readSettings) {
    const moved = [host.env.PI_CODING_AGENT_SESSION_DIR, readSettings(join(home(host), "settings.json")).sessionDir];
    const paths = moved.flatMap((path) => (typeof path === "string" && path ? expandHome(path, host) : []));
    return [join(home(host), "sessions"), ...paths];
  },
  instructions: { files: [["AGENTS.md", "CLAUDE.md"]] },
  hooks: {
    file: "extensions/toldyou.js",
    events: [["session_start"], ["session_compact"], ["input"], ["tool_call"], ["tool_result"]],
    checkEvents: [["agent_before_settle"]],
    layout: "plugin",
  },
  skills: {
    personal: (host) => [join(home(host), "skills"), join(host.userHome, ".agents", "skills")],
    project: [".pi/skills", ".agents/skills"],
    nested: true,
  },
  tools: { shell: "bash", search: "grep find ls", agent: "subagent" },
} satisfies Agent;
