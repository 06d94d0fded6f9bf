// Four in five lines that agents run are words, quotes and pipes. Reading those here takes a fraction of the time that
// the parser does, which matters when a whole history is read. A test holds the two to the same result.
import { literalWord, type ShellWord } from "./words.ts";

const SEPARATOR = /(&&|\|\||[|;\n])/;
const SILENCING = /((?:2>&1|2>\/dev\/null)(?=$|[ \n;|]|&&))/;
const QUOTED = /'[^']*'|"(?:[^"$`\\]|\\[^"$`\\\n])*"/g;
const TOKEN = new RegExp(
  String.raw` *(?:${SEPARATOR.source}|${SILENCING.source}|((?:[\w@%+=:,./*~-]+|${QUOTED.source})+))`,
  "y",
);
const NO_PLAIN_PROGRAM =
  /[='"]|^(?:if|then|else|elif|fi|for|select|while|until|do|done|case|esac|in|function|time|coproc|export|local|declare|readonly|typeset|let|alias)$/;
// Longer ones could exhaust the stack of the regular expression.
const MAX_CHARS = 4_000;

export interface PlainCommand {
  words: ShellWord[];
  /** `2>&1` and `2>/dev/null`. */
  redirects: string[];
  piped: boolean;
}

/** The commands of a line, or undefined if it has anything that needs the parser. */
export function plainCommands(line: string): PlainCommand[] | undefined {
  if (line.length > MAX_CHARS || line.includes("\r")) return undefined;
  let command: PlainCommand = { words: [], redirects: [], piped: false };
  const commands = [command];
  for (TOKEN.lastIndex = 0; TOKEN.lastIndex < line.length; ) {
    const [, separator, redirect, word] = TOKEN.exec(line) ?? [];
    const isFirst = command.words.length === 0;
    if (word && !(isFirst && NO_PLAIN_PROGRAM.test(word))) {
      command.words.push(
        literalWord(
          word,
          word.replace(QUOTED, (quoted) => quoted.slice(1, -1)),
        ),
      );
    } else if (redirect && !isFirst) command.redirects.push(redirect);
    else if (separator && !isFirst) {
      command = { words: [], redirects: [], piped: separator === "|" };
      commands.push(command);
    } else return undefined;
  }
  return command.words.length > 0 ? commands : undefined;
}
