import type { GuardsSettings } from "../../home/settings/guards.ts";
import type { GuardCall } from "./guard.ts";

/** The routed or required skills that the agent loads by itself with this call: `hasSkill` is true of them afterwards. */
export function skillsLoadedBy({ skillRouter }: GuardsSettings, call: GuardCall): string[] {
  if (!skillRouter.enabled) return [];
  const names = new Set([...Object.keys(skillRouter.routes), ...Object.values(skillRouter.required)]);
  const invoked = call.tool === "skill" ? String(call.input?.skill ?? call.input?.name ?? "") : "";
  const read = (call.tool === "read" ? call.paths.join("\n") : (call.command ?? "")).replaceAll("\\", "/");
  return [...names].filter((name) => {
    const file = name.endsWith(".md") ? name.replace(/^[~.]\//, "") : `/${name.split(":").at(-1)}/SKILL.md`;
    return invoked === name || invoked.endsWith(`:${name}`) || read.includes(file);
  });
}
