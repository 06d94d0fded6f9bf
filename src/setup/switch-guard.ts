import { updateConfig } from "../home/config.ts";
import type { Store } from "../home/home.ts";
import type { GuardsSettings } from "../home/settings/guards.ts";
import { type GuardName, SETTINGS_KEYS } from "../policy/guards/names.ts";

export type Pair = [key: string, value: string];

export function switchGuard(store: Store, name: GuardName, enabled: boolean): GuardsSettings {
  const key = SETTINGS_KEYS[name];
  return updateConfig(store, (written) => ({
    ...written,
    guards: { ...written.guards, [key]: { ...written.guards?.[key], enabled } },
  })).guards;
}

/** Adds to skill-router's tables: `routes` pairs a skill with a phrase, and `required` a project with a skill. */
export function addSkillRules(store: Store, routes: Pair[], required: Pair[]): void {
  updateConfig(store, (written) => {
    const before = written.guards?.skillRouter;
    const table = new Map(Object.entries(before?.routes ?? {}));
    for (const [skill, phrase] of routes) table.set(skill, [...new Set([...(table.get(skill) ?? []), phrase])]);
    const skillRouter = {
      ...before,
      routes: Object.fromEntries(table),
      required: { ...before?.required, ...Object.fromEntries(required) },
    };
    return { ...written, guards: { ...written.guards, skillRouter } };
  });
}
