import type { GuardsSettings } from "../../home/settings/guards.ts";
import type { GuardCall } from "./guard.ts";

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
/** A server's tool that changes files, such as `mcp__filesystem__write_file`. */
export const WRITING_TOOL = /(?:write|edit|create|move|append)_?(?:text_)?(?:file|block)$/i;

// Every line that sends or deletes has one of these, unless an escape, an expansion or base64 spells the word.
const SENDING_WORD =
  /[\\${`]| -e[cn]|push|publish|mail|mutt|msmtp|swaks|upload|github|gitlab|slack|discord|telegram|\b(?:gh|glab|hub|gt|svn|send-pack)\b/;
const DELETING_WORD =
  /[\\${`]| -e[cn]|trash|remove|del|unlink|shred|rimraf|erase|move-item|clean|truncate|clear-content|--hard|restore|checkout|switch|rsync|robocopy|cp \/dev|of=|\b(?:g?rm(?:dir|tree|sync|_rf?|_f)?|srm|ri|rd|mv|move)\b|(?:^|[;&(\n:]|true|null|echo(?: -n)?|printf) *>/;
// Text that a line decodes or fetches, and then runs, could say anything.
const RUNS_TEXT =
  /[| /](?:(?:ba|z|da|k|a|fi|t?c|pw)?sh|iex|source)\b|<\(|\| *(?:python[\d.]*|node|perl|ruby|php|powershell|cmd|nu|\.)(?: +-| +\/dev|\s*(?:$|[;&|)]))|sed .{0,400}\b[gpi\d]*e[gpi]*\b/;
const CREATES_FILE = /\b(?:cat|echo|printf)\b[^|;&\n>]{0,200}>|\b(?:tee|touch|cp|Copy-Item) /;

const WATCHES: Record<GuardName, (call: GuardCall) => boolean> = {
  "send-gate": (call) => mentions(call, SENDING_WORD) || (call.tool !== "shell" && SENDING_TOOL.test(call.tool)),
  "delete-guard": (call) => call.deletes !== undefined || mentions(call, DELETING_WORD),
  "go-gate": mayWrite,
  "skill-router": mayWrite,
  "cheap-fanout": ({ tool }) => tool === "agent",
};

function mentions({ command = "", code = "" }: GuardCall, word: RegExp): boolean {
  const text = command + code;
  const plain = text.toLowerCase().replace(/["']/g, "");
  return text !== "" && (word.test(plain) || (/[|<]|sed /.test(plain) && RUNS_TEXT.test(plain)));
}

function mayWrite({ tool, command, code, deletes }: GuardCall): boolean {
  return tool === "write" || tool === "edit" || Boolean(command || code || deletes) || WRITING_TOOL.test(tool);
}

/** Whether a call may load a skill, send, or create or copy a file, which a guard must know of later. */
export function mayTeachGuards({ skillRouter, sendGate, deleteGuard }: GuardsSettings, call: GuardCall): boolean {
  const { tool, command = "", paths } = call;
  if (skillRouter.enabled && (tool === "skill" || `${command}${paths}`.includes(".md"))) return true;
  if (sendGate.enabled && WATCHES["send-gate"](call)) return true;
  const addsFile = tool === "write" || (tool === "edit" && call.input?.old_string === undefined);
  return deleteGuard.enabled && (addsFile || (/>|tee|touch|cp |Copy/.test(command) && CREATES_FILE.test(command)));
}

export function enabledGuards(settings: GuardsSettings): GuardName[] {
  return GUARD_NAMES.filter((name) => settings[SETTINGS_KEYS[name]].enabled);
}

/** The enabled guards that must judge this call. If one of them fails, the call is denied. */
export function guardsWatching(settings: GuardsSettings, call: GuardCall): GuardName[] {
  return enabledGuards(settings).filter(
    (name) => WATCHES[name](call) && (name !== "skill-router" || Object.keys(settings.skillRouter.required).length > 0),
  );
}

/** The denial for a guard that threw or ran out of time. */
export function failedClosed(name: GuardName, why: string): string {
  return `${name} could not check this call (${why}), so it was not run. Try a simpler or narrower call. If that fails too, stop and tell the user, who can run \`toldyou guards disable ${name}\`.`;
}
