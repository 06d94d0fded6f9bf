import { elementText } from "../../element-text.ts";

// Their arguments name a setting, a title or a schedule.
const BUILT_IN =
  /^\/(?:add-dir|branch|color|config|effort|export|fast|fork|loop|mcp|model|plugins?|rename|resume|schedule|theme)$/;
const MIN_PROSE_WORDS = 4;
const MIN_PROSE_IDEOGRAPHS = 4;

/** A typed `/name arguments`. The arguments are a prompt only when they are prose, not a file or a version. */
export function slashCommand(text: string): { name: string; prompt?: string } | undefined {
  if (!/^\s*<command-(?:name|message)>/.test(text)) return undefined;
  const name = /<command-name>([^<]*)<\/command-name>/.exec(text)?.[1] ?? "";
  const given = elementText(text, "command-args")?.trim() ?? "";
  const ideographs = given.match(/[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}]/gu)?.length ?? 0;
  const isProse = given.split(/\s+/).length >= MIN_PROSE_WORDS || ideographs >= MIN_PROSE_IDEOGRAPHS;
  return { name, prompt: isProse && !BUILT_IN.test(name) ? `${name} ${given}` : undefined };
}
