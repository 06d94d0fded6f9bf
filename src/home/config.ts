import { isEqual, isPlainObject } from "es-toolkit";
import { applyEdits, modify, type ParseError, parse, printParseErrorCode } from "jsonc-parser";
import writeFileAtomic from "write-file-atomic";
import * as z from "zod";
import { UserError } from "../text/user-error.ts";
import { createStore, PRIVATE_FILE, type Store } from "./home.ts";
import { readText } from "./read-text.ts";
import { auditSettings } from "./settings/audit.ts";
import { deepSettings } from "./settings/deep.ts";
import { guardsSettings } from "./settings/guards.ts";
import { hooksSettings } from "./settings/hooks.ts";

const CONFIG_VERSION = 1;

const scanSettings = z.strictObject({ autoIntervalHours: z.number().min(0).default(20) });

const lessonsSettings = z.strictObject({
  retireAfterDays: z.number().min(0).default(30),
  retireAfterSessions: z.int().min(0).default(10),
  keepDays: z.number().min(0).default(180),
});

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
  const changed = { version: CONFIG_VERSION, ...change(structuredClone(written) as WrittenConfig) };
  const config = validate(store, changed);
  createStore(store);
  const text = readText(store.config) ?? "";
  // A file of comments alone has no object to edit.
  const whole = parse(text) === undefined ? `${text}\n{}\n`.trimStart() : text;
  writeFileAtomic.sync(store.config, edited(whole, written, changed), { mode: PRIVATE_FILE });
  return config;
}

/** Comments and trailing commas are allowed. */
function readJson(store: Store): unknown {
  const text = readText(store.config) ?? "";
  const errors: ParseError[] = [];
  const written = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const [first] = errors;
  if (!first) return written === undefined ? {} : written;
  const line = text.slice(0, first.offset).split("\n").length;
  throw new UserError(
    `${store.config} is not valid JSON: ${printParseErrorCode(first.error)} on line ${line}\nCorrect the file, or remove it.`,
  );
}

/** The text with each changed value edited in place, so that comments stay. */
function edited(text: string, before: unknown, after: unknown, path: string[] = []): string {
  if (isEqual(before, after)) return text;
  if (!isPlainObject(before) || !isPlainObject(after)) {
    return applyEdits(text, modify(text, path, after, { formattingOptions: { insertSpaces: true, tabSize: 2 } }));
  }
  const keys = Object.keys({ ...before, ...after });
  return keys.reduce((soFar, key) => edited(soFar, before[key], after[key], [...path, key]), text);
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
