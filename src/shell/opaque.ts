// Text that a line works out as it runs, and then runs: `echo … | base64 -d | sh`. No guard can know what it says.
import type { ShellCommand } from "./commands.ts";
import { readsCode } from "./inline-code.ts";
import { sedCommands } from "./sed-script.ts";
import { readsScript, SHELLS, takesScript } from "./wrappers.ts";

export const OPAQUE = "it runs text that is only worked out as it runs: write out the commands themselves";

const PICKS_LINES = new Set(["head", "tail", "grep", "sort"]);
const MAKES_TEXT = /^(?:curl|wget|irm|iwr|invoke-(?:restmethod|webrequest)|echo|printf|base(?:32|64)|xxd|openssl)$/;

/**
 * `words` are the command's own, with the line's variables filled in. `piped` is its input, if the line shows that, and
 * `parse` reads a command line.
 */
export function isOpaque(
  { program, fedBy, wrappers }: ShellCommand,
  words: string[],
  piped: string | undefined,
  parse: (line: string) => ShellCommand[],
): boolean {
  const [name = "", ...args] = words;
  if (program === "sed" || program === "gsed") return sedCommands(args).includes("");
  const isShell = takesScript(program);
  const substituted = /^(?:\$\((.*)\)|`(.*)`)$/s.exec(name) ?? (isShell ? /^<\((.*)\)$/s.exec(args[0] ?? "") : null);
  if (substituted) return isWorkedOut(parse(substituted[1] ?? substituted[2] ?? "").at(-1));
  // `cat setup.sh | sh` is `sh setup.sh`.
  if (!fedBy || piped !== undefined || (fedBy.program === "cat" && !fedBy.fedBy)) return false;
  // `… | xargs -I{} sh -c {}`, and `… | while read line; do eval "$line"; done`.
  const runsEachLine = /^(?:\{\}|\$\{?\w+\}?)$/.test(words.join(" ")) && isShellOrEval(wrappers.at(-1) ?? "");
  const getsOperands = wrappers.includes("xargs") && !args.includes("-c");
  return runsEachLine || (!getsOperands && (readsScript(program, args) || readsCode(program, args)));
}

const isShellOrEval = (program: string) => SHELLS.has(program) || program === "eval";

/** What a program prints by itself, as in `eval "$(ssh-agent)"`, is no more hidden than what a program does. */
function isWorkedOut(last: ShellCommand | undefined): boolean {
  let source = last;
  while (source?.fedBy && PICKS_LINES.has(source.program)) source = source.fedBy;
  if (!source) return false;
  const isSpeltOut = source === last && /^(?:echo|printf|cat)$/.test(source.program) && !source.fedBy;
  if (isSpeltOut) return /[$`]/.test(source.expanded.join(" ")) && source.program !== "cat";
  return Boolean(source.fedBy || source.input) || MAKES_TEXT.test(source.program);
}
