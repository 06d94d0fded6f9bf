import writeFileAtomic from "write-file-atomic";
import * as z from "zod";
import { messageOf, UserError } from "../text/user-error.ts";
import { createStore, PRIVATE_FILE, type Store } from "./home.ts";
import { readText } from "./read-text.ts";
import { auditSettings } from "./settings/audit.ts";
import { deepSettings } from "./settings/deep.ts";
import { guardsSettings } from "./settings/guards.ts";
import { hooksSettings } from "./settings/hooks.ts";
import { lessonsSettings } from "./settings/lessons.ts";
import { scanSettings } from "./settings/scan.ts";

const CONFIG_VERSION = 1;

const configSchema = z.strictObject({
  version: z.literal(CONFIG_VERSION).default(CONFIG_VERSION),
  scan: scanSettings.prefault({}),
  audit: auditSettings.prefault({}),
  deep: deepSettings.prefault({}),
  lessons: lessonsSettings.prefault({}),
  hooks: hooksSettings.prefault({}),
  guards: guardsSettings.prefault({}),
});

export type Config = z.output<typeof configSchema>;
/** The file as the person wrote it, without defaults. */
export type WrittenConfig = z.input<typeof configSchema>;

export function defaultConfig(): Config {
  return configSchema.parse({});
}

export function readConfig(store: Store): Config {
  return validate(store, readJson(store));
}

/** Changes the file and returns the new settings. Defaults are not written, so they can improve between releases. */
export function updateConfig(store: Store, change: (written: WrittenConfig) => WrittenConfig): Config {
  const written = readJson(store);
  validate(store, written);
  const changed = { version: CONFIG_VERSION, ...change(written as WrittenConfig) };
  const config = validate(store, changed);
  createStore(store);
  writeFileAtomic.sync(store.config, `${JSON.stringify(changed, null, 2)}\n`, { mode: PRIVATE_FILE });
  return config;
}

function readJson(store: Store): unknown {
  const text = readText(store.config)?.trim();
  try {
    return text ? JSON.parse(text) : {};
  } catch (error) {
    throw new UserError(`${store.config} is not valid JSON: ${messageOf(error)}\nCorrect the file, or remove it.`);
  }
}

function validate(store: Store, written: unknown): Config {
  if (z.object({ version: z.number().gt(CONFIG_VERSION) }).safeParse(written).success) {
    throw new UserError(`${store.config} was written for a newer toldyou.\nUpgrade toldyou to use it.`);
  }
  const parsed = configSchema.safeParse(written);
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues.map(({ path, message }) => [path.join("."), message].filter(Boolean).join(": "));
  throw new UserError(`${store.config}: ${faults.join("; ")}\nThe settings are listed in docs/configuration.md.`);
}
