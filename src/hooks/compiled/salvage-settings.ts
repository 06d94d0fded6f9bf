import { parse as parseLoosely } from "jsonc-parser";
import { defaultConfig, readConfig } from "../../home/config.ts";
import type { Store } from "../../home/home.ts";
import { readText } from "../../home/read-text.ts";
import { type GuardsSettings, guardsSettings } from "../../home/settings/guards.ts";
import { hooksSettings } from "../../home/settings/hooks.ts";
import { SETTINGS_KEYS } from "../../policy/guards/names.ts";
import { messageOf } from "../../text/user-error.ts";
import { fieldsOf } from "../adapters/adapter.ts";
import type { HookSettings } from "./index-file.ts";

/** The settings. While the config is broken, a guard stays on if it was on before or still reads as on. */
export function salvageSettings(
  store: Store,
  previous: HookSettings | undefined,
): { settings: HookSettings; faults: string[] } {
  try {
    const { hooks, guards, scan } = readConfig(store);
    return { settings: { hooks, guards, autoIntervalHours: scan.autoIntervalHours }, faults: [] };
  } catch (error) {
    const defaults = defaultConfig();
    const written = readLoosely(store);
    const settings = {
      hooks: hooksSettings.safeParse(written.hooks).data ?? previous?.hooks ?? defaults.hooks,
      guards: withGuardsWritten(previous?.guards ?? defaults.guards, fieldsOf(written.guards)),
      autoIntervalHours: previous?.autoIntervalHours ?? defaults.scan.autoIntervalHours,
    };
    const [cause] = messageOf(error).split("\n");
    return { settings, faults: [`${cause}. Until the config is mended, the hooks keep the guards that they had.`] };
  }
}

function readLoosely(store: Store): Record<string, unknown> {
  try {
    return fieldsOf(parseLoosely(readText(store.config) ?? ""));
  } catch {
    return {};
  }
}

function withGuardsWritten(before: GuardsSettings, written: Record<string, unknown>): GuardsSettings {
  const entries = Object.values(SETTINGS_KEYS).map((key) => {
    if (!fieldsOf(written[key]).enabled) return [key, before[key]];
    return [key, guardsSettings.shape[key].safeParse(written[key]).data ?? { ...before[key], enabled: true }];
  });
  return Object.fromEntries(entries);
}
