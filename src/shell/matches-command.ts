import type { ShellCommand } from "./commands.ts";

const SYSTEM_FOLDER = /^(?:\/usr(?:\/local)?|\/opt\/homebrew)?\/s?bin\//;

/**
 * Whether a pattern matches the command or a layer around it, so that `^npm test` and `^timeout` both find
 * `CI=1 timeout 9 npm test`. A match may run into quoted prose but not begin there: `git push` is not in
 * `echo "git push"`.
 */
export function matchesCommand(pattern: RegExp, { layers }: ShellCommand): boolean {
  return layers.some((words) => {
    const [program = "", ...rest] = words;
    if (matchesWords(pattern, words)) return true;
    return SYSTEM_FOLDER.test(program) && matchesWords(pattern, [program.replace(SYSTEM_FOLDER, ""), ...rest]);
  });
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
