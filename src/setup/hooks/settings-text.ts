import type { JSONPath } from "jsonc-parser";
import * as z from "zod";
import { messageOf, UserError } from "../../text/user-error.ts";
import { isHookCommand } from "../launcher/launcher.ts";
import { withoutValue, withValue } from "./edit-json.ts";

const groupSchema = z.looseObject({
  matcher: z.string().nullish(),
  hooks: z.array(z.looseObject({ command: z.unknown().optional() })).default([]),
});
const settingsSchema = z.looseObject({ hooks: z.record(z.string(), z.array(groupSchema)).optional() });

export type Settings = z.output<typeof settingsSchema>;

/** One of toldyou's hooks, as it should be written. */
export interface HookEntry {
  event: string;
  matcher?: string;
  hook: { type: "command"; command: string; timeout: number };
}

export interface FoundHook {
  event: string;
  matcher?: string;
  hook: Record<string, unknown>;
  groupIndex: number;
  hookIndex: number;
}

export function parseSettings(text: string): Settings {
  let written: unknown;
  try {
    written = JSON.parse(text.trim() || "{}");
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
    groups.flatMap(({ matcher, hooks }, groupIndex) =>
      hooks
        .map((hook, hookIndex) => ({ event, matcher: matcher ?? undefined, hook, groupIndex, hookIndex }))
        .filter(({ hook }) => isHookCommand(hook.command)),
    ),
  );
}

/** The text with exactly these hooks of toldyou's. Codex trusts a hook by its position, so none is moved needlessly. */
export function withHooks(original: string, wanted: HookEntry[]): string {
  let text = original;
  const all = findHooks(parseSettings(text));
  const inPlace = ({ event, matcher }: HookEntry) => all.find((one) => one.event === event && one.matcher === matcher);
  const kept = new Map(wanted.map((entry) => [inPlace(entry), entry]));
  // From the end, so that a removal shifts no position that is still to come.
  for (const found of all.toReversed()) {
    const entry = kept.get(found);
    const path = ["hooks", found.event, found.groupIndex, "hooks", found.hookIndex];
    if (!entry) text = withoutValue(text, outermostOnlyHolder(parseSettings(text), found));
    else if (found.hook.command !== entry.hook.command)
      text = withValue(text, [...path, "command"], entry.hook.command);
  }
  for (const { event, matcher, hook } of wanted.filter((entry) => !inPlace(entry))) {
    text = withValue(text, ["hooks", event, -1], { matcher, hooks: [hook] });
  }
  return text;
}

/** The hook's path, or that of the group, event or table that would be empty without it. */
function outermostOnlyHolder({ hooks = {} }: Settings, { event, groupIndex, hookIndex }: FoundHook): JSONPath {
  const groups = hooks[event] ?? [];
  if (groups[groupIndex]?.hooks.length !== 1) return ["hooks", event, groupIndex, "hooks", hookIndex];
  if (groups.length > 1) return ["hooks", event, groupIndex];
  return Object.keys(hooks).length > 1 ? ["hooks", event] : ["hooks"];
}
