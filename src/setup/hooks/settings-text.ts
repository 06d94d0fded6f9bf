import { isPlainObject, mapValues } from "es-toolkit";
import { type JSONPath, stripComments } from "jsonc-parser";
import * as z from "zod";
import { messageOf, UserError } from "../../text/user-error.ts";
import { isHookCommand } from "../launcher/launcher.ts";
import { withoutValue, withValue } from "./edit-json.ts";

const groupSchema = z.looseObject({
  matcher: z.string().nullish(),
  // Cursor and Copilot CLI have no groups: there, this is the hook itself.
  command: z.unknown().optional(),
  hooks: z.array(z.looseObject({ command: z.unknown().optional() })).default([]),
});
// Earlier releases of Gemini CLI kept their switches among the events.
const SWITCHES = ["enabled", "disabled", "notifications"];
const eventsSchema = z.preprocess(
  (given) =>
    isPlainObject(given) ? mapValues(given, (groups, name) => (SWITCHES.includes(String(name)) ? [] : groups)) : given,
  z.record(z.string(), z.array(groupSchema)),
);
const settingsSchema = z.looseObject({ hooks: eventsSchema.optional() });

export type Settings = z.output<typeof settingsSchema>;

/** One of toldyou's hooks, as it should be written. */
export interface HookEntry {
  event: string;
  matcher?: string;
  hook: { type: "command"; command: string; timeout: number };
  flat?: boolean;
  /** Another command that works, and is left in place. */
  tolerated?: string;
}

export interface FoundHook {
  event: string;
  matcher?: string;
  hook: Record<string, unknown>;
  groupIndex: number;
  /** Undefined in a flat list. */
  hookIndex?: number;
}

export function parseSettings(text: string, comments = false): Settings {
  let written: unknown;
  try {
    written = JSON.parse((comments ? stripComments(text.trim(), " ") : text).trim() || "{}");
  } catch (error) {
    throw new UserError(`it is not valid JSON (${messageOf(error)})`);
  }
  const { data, error } = settingsSchema.safeParse(written);
  if (data) return data;
  const faults = error.issues.map(({ path, message }) => [path.join("."), message].filter(Boolean).join(": "));
  throw new UserError(`it is not laid out as expected (${faults[0]})`);
}

export function findHooks(settings: Settings): FoundHook[] {
  return Object.entries(settings.hooks ?? {}).flatMap(([event, groups]) =>
    groups.flatMap((group, groupIndex) => {
      const place = { event, matcher: group.matcher ?? undefined, groupIndex };
      const grouped = group.hooks.map((hook, hookIndex) => ({ ...place, hook, hookIndex }));
      return [{ ...place, hook: group }, ...grouped].filter(({ hook }) => isHookCommand(hook.command));
    }),
  );
}

/** The text with exactly these hooks of toldyou's. Codex trusts a hook by its position, so none is moved needlessly. */
export function withHooks(original: string, wanted: HookEntry[], comments = false): string {
  let text = original;
  const settings = parseSettings(text, comments);
  const all = findHooks(settings);
  if (wanted[0]?.flat && settings.version === undefined) text = withValue(text, ["version"], 1);
  const inPlace = ({ event, matcher }: HookEntry) => all.find((one) => one.event === event && one.matcher === matcher);
  const kept = new Map(wanted.map((entry) => [inPlace(entry), entry]));
  // From the end, so that a removal shifts no position that is still to come.
  for (const found of all.toReversed()) {
    const entry = kept.get(found);
    const path = [
      "hooks",
      found.event,
      found.groupIndex,
      ...(found.hookIndex === undefined ? [] : ["hooks", found.hookIndex]),
    ];
    if (!entry) text = withoutValue(text, outermostOnlyHolder(parseSettings(text, comments), found));
    else if (found.hook.command !== entry.hook.command && found.hook.command !== entry.tolerated)
      text = withValue(text, [...path, "command"], entry.hook.command);
  }
  for (const { event, matcher, hook, flat } of wanted.filter((entry) => !inPlace(entry))) {
    text = withValue(text, ["hooks", event, -1], flat ? { ...hook, matcher } : { matcher, hooks: [hook] });
  }
  return text;
}

/** The hook's path, or that of the group, event or table that would be empty without it. */
function outermostOnlyHolder({ hooks = {} }: Settings, { event, groupIndex, hookIndex }: FoundHook): JSONPath {
  const groups = hooks[event] ?? [];
  if (hookIndex !== undefined && groups[groupIndex]?.hooks.length !== 1)
    return ["hooks", event, groupIndex, "hooks", hookIndex];
  if (groups.length > 1) return ["hooks", event, groupIndex];
  return Object.keys(hooks).length > 1 ? ["hooks", event] : ["hooks"];
}
