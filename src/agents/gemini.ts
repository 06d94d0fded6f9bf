import { join } from "node:path";
import type { Agent, UserHost } from "./agent.ts";

const DEFAULT_RETENTION_DAYS = 30;
/** The units of `maxAge`, in which "m" is a month. */
const DAYS_PER_UNIT: Record<string, number> = { h: 1 / 24, d: 1, w: 7, m: 30 };

interface GeneralSettings {
  sessionRetention?: { enabled?: boolean; maxAge?: unknown };
}

const root = ({ env, userHome }: UserHost) => env.GEMINI_CLI_HOME || userHome;
const home = (host: UserHost) => join(root(host), ".gemini");

export const gemini = {
  name: "gemini",
  title: "Gemini CLI",
  overrides: ["GEMINI_CLI_HOME"],
  home,
  otherFormats: [/[/\\]session-[^/\\]*\.json$/i],
  // In its macOS sandbox it writes to the second.
  transcriptFolders: (host) => [join(home(host), "tmp"), join(root(host), ".cache", ".gemini", "tmp")],
  retention(host, readSettings) {
    const file = join(home(host), "settings.json");
    const { enabled, maxAge } = (readSettings(file).general as GeneralSettings | undefined)?.sessionRetention ?? {};
    if (enabled === false) return undefined;
    const [, count, unit = ""] = /^(\d+)([hdwm])$/.exec(String(maxAge)) ?? [];
    const days = Number(count) * (DAYS_PER_UNIT[unit] ?? 0) || DEFAULT_RETENTION_DAYS;
    return { days, setting: `general.sessionRetention.maxAge in ${file}` };
  },
  instructions: { files: [["GEMINI.md"]], importHops: 4 },
  hooks: {
    file: "settings.json",
    events: [["SessionStart"], ["BeforeAgent"], ["BeforeTool"], ["AfterTool"]],
    checkEvents: [["AfterAgent"]],
    layout: "groups",
    comments: true,
    timeoutInMs: true,
    failsClosed: true,
  },
  skills: {
    personal: (host) => [join(home(host), "skills"), join(root(host), ".agents", "skills")],
    project: [".gemini/skills", ".agents/skills"],
    managed(host, list) {
      const extensions = join(home(host), "extensions");
      return list(extensions).map((plugin) => ({ folder: join(extensions, plugin, "skills"), plugin }));
    },
  },
  tools: {
    shell: "run_shell_command",
    read: "read_file read_many_files",
    write: "write_file",
    edit: "replace",
    search: "glob list_directory search_file_content grep_search",
    web: "web_fetch google_web_search",
    skill: "activate_skill",
    ask: "ask_user",
    plan: "exit_plan_mode",
    todo: "write_todos",
  },
} satisfies Agent;
