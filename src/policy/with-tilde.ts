import { escapeRegExp } from "es-toolkit";

const USUAL_HOME = String.raw`/(?:home|Users)/[^/\s"';|&)]+|(?:[A-Za-z]:|/mnt/[a-z]|/[a-z])[\\/]+Users[\\/]+[^\\/\s"';|&)]+|/root`;
const HOME_VARIABLE = String.raw`\$HOME|\$\{HOME\}|%USERPROFILE%|\$env:USERPROFILE`;
const END = String.raw`(?![\w.-])`;

/** Text with every spelling of a home folder as `~`, which is how intake spells it in lessons. */
export function withTilde(text: string, home?: string): string {
  const own = home && home !== "/" ? home : undefined;
  // Most texts hold none, and a hook then compiles no expression.
  if (!["home", "Users", "root", "HOME", "USERPROFILE", own].some((part) => part && text.includes(part))) return text;
  const homes = [own && escapeRegExp(own), USUAL_HOME, HOME_VARIABLE].filter(Boolean).join("|");
  return text.replace(new RegExp(String.raw`"(?:${homes})"|(?<![\w.~/-])(?:${homes})${END}`, "g"), "~");
}
