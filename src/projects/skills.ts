import { join, resolve } from "node:path";
import type { Host } from "../home/home.ts";
import { readText } from "../home/read-text.ts";

/** Where the agents keep skills, the project's own first. */
function skillFolders(top: string, { env, userHome }: Host): string[] {
  return [
    ...[".claude", ".agents", ".codex", ".pi"].map((folder) => join(top, folder)),
    env.CLAUDE_CONFIG_DIR || join(userHome, ".claude"),
    join(userHome, ".agents"),
    env.CODEX_HOME || join(userHome, ".codex"),
    env.PI_CODING_AGENT_DIR || join(userHome, ".pi", "agent"),
  ].map((folder) => join(folder, "skills"));
}

/** A skill by its name, or by the path of a Markdown file: absolute, from `~`, or from the project's top. */
export function findSkill(name: string, top: string, host: Host): { path: string; text: string } | undefined {
  const paths = name.endsWith(".md")
    ? [name.startsWith("~/") ? join(host.userHome, name.slice(2)) : resolve(top, name)]
    : skillFolders(top, host).map((folder) => join(folder, name, "SKILL.md"));
  for (const path of paths) {
    const text = readText(path);
    if (text !== undefined) return { path, text };
  }
  return undefined;
}
