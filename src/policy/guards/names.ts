import type { GuardsSettings } from "../../home/settings/guards.ts";
import type { Call } from "../call.ts";

// This file is all that a hook loads while no guard has work to do, so it imports nothing.

export const SETTINGS_KEYS = {
  "send-gate": "sendGate",
  "delete-guard": "deleteGuard",
  "go-gate": "goGate",
  "skill-router": "skillRouter",
  "cheap-fanout": "cheapFanout",
} as const;

export type GuardName = keyof typeof SETTINGS_KEYS;

export const GUARD_NAMES = Object.keys(SETTINGS_KEYS) as GuardName[];

const SENDING_TOOL =
  /send|post|mail|message|repl|respond|forward|comment|publish|push|merge|pull|issue|review|release|git/i;
const WRITING_TOOLS = ["write", "edit", "shell"];

// Every line that sends or deletes has one of these, unless an escape or an expansion spells the word.
const SENDING_WORD = /[\\${]|push|mail|mutt|msmtp|swaks|\b(?:gh|glab)\b/i;
const DELETING_WORD = /[\\${]|trash|remove|delete|unlink|shred|rimraf|erase|move-item|\b(?:rm|ri|rd|del|mv)\b/i;

type Watched = Pick<Call, "tool" | "command">;

const WATCHES: Record<GuardName, (call: Watched) => boolean> = {
  "send-gate": (call) => mentions(call, SENDING_WORD) || SENDING_TOOL.test(call.tool),
  "delete-guard": (call) => mentions(call, DELETING_WORD),
  "go-gate": ({ tool }) => WRITING_TOOLS.includes(tool),
  "skill-router": ({ tool }) => WRITING_TOOLS.includes(tool),
  "cheap-fanout": ({ tool }) => tool === "agent",
};

function mentions({ tool, command = "" }: Watched, word: RegExp): boolean {
  return tool === "shell" && word.test(command.replace(/["']/g, ""));
}

export function enabledGuards(settings: GuardsSettings): GuardName[] {
  return GUARD_NAMES.filter((name) => settings[SETTINGS_KEYS[name]].enabled);
}

/** The enabled guards that must judge this call. If one of them fails, the call is denied. */
export function guardsWatching(settings: GuardsSettings, call: Watched): GuardName[] {
  return enabledGuards(settings).filter(
    (name) => WATCHES[name](call) && (name !== "skill-router" || Object.keys(settings.skillRouter.required).length > 0),
  );
}

/** The denial for a guard that threw or ran out of time. */
export function failedClosed(name: GuardName, why: string): string {
  return `${name} could not check this call (${why}), so it was not run. Try a simpler or narrower call. If that fails too, stop and tell the user, who can run \`toldyou guards disable ${name}\`.`;
}
