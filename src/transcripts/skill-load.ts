import type { CallInput, SkillVia } from "./transcript.ts";

const SKILL_FILE = /([\w.:-]{1,80})[/\\]SKILL\.md\b/;
const READING_COMMAND = /^(?:cat|sed|head|bat|nl|Get-Content|type)\s/;

/** The skill that a call loads, through the skill tool or by reading its SKILL.md. */
export function skillLoadedBy(
  { tool, text = "", paths }: CallInput,
  input: unknown,
): { name: string; via: SkillVia } | undefined {
  if (tool === "skill") {
    const { skill, name } = (input ?? {}) as Record<string, unknown>;
    return { name: String(skill ?? name ?? ""), via: "tool" };
  }
  const read = tool === "read" ? paths : READING_COMMAND.test(text) ? text : undefined;
  const name = read?.includes("SKILL.md") ? SKILL_FILE.exec(read)?.[1] : undefined;
  return name ? { name, via: "read" } : undefined;
}
