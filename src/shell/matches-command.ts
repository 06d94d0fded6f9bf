import type { ShellCommand } from "./commands.ts";
import { withoutGitOptions } from "./subcommand.ts";

type Spelt = Pick<ShellCommand, "layers" | "program">;

const SYSTEM_PART = /^(?:\/usr(?:\/local)?|\/opt\/homebrew)?\/s?bin\/|\.(?:exe|cmd)$/;

/**
 * Whether a pattern matches the command or a layer around it, so that `^npm test` and `^timeout` both find
 * `CI=1 timeout 9 npm test`. A match may run into quoted prose but not begin there: `git push` is not in
 * `echo "git push"`.
 */
export function matchesCommand(pattern: RegExp, command: Spelt): boolean {
  return spellingsOf(command).some((words) => matchesWords(pattern, words));
}

/** Each layer as written and without a system folder or `.exe`, and git without the options before its subcommand. */
export function spellingsOf({ layers, program }: Spelt): string[][] {
  const spellings = layers.flatMap((words) => {
    const [first = "", ...rest] = words;
    return SYSTEM_PART.test(first) ? [words, [first.replace(SYSTEM_PART, ""), ...rest]] : [words];
  });
  const plain = program === "git" && withoutGitOptions(layers.at(-1) ?? []);
  return plain ? [...spellings, plain] : spellings;
}

function matchesWords(pattern: RegExp, words: string[]): boolean {
  const text = words.join(" ");
  let index = text.search(pattern);
  if (index < 0) return false;
  const onward = new RegExp(pattern, `${pattern.flags.replace(/[gy]/g, "")}g`);
  let start = 0;
  for (const word of words) {
    const end = start + word.length;
    if (index < end) {
      const quote = /\s/.test(word) ? word.search(/["'`\\]|\$\(/) : -1;
      if (quote < 0 || index <= start + quote) return true;
      onward.lastIndex = end;
      index = onward.exec(text)?.index ?? -1;
      if (index < 0) return false;
    }
    start = end + 1;
  }
  return true;
}
