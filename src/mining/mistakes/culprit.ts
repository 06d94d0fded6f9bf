import type { ShellCommand } from "../../shell/commands.ts";
import { headOf, isReader, isScaffolding } from "./programs.ts";

/** Which command of a line failed, going by what the output names. */
export function culpritOf(commands: ShellCommand[], output: string, subject = ""): ShellCommand | undefined {
  const blamed = subject ? commands.filter((command) => hasWord(command, subject)) : [];
  const [first] = blamed;
  // A failed `cd` is mended by running what follows it somewhere else.
  if (first?.program === "cd") return commands.slice(commands.indexOf(first)).find(matters) ?? first;
  const suspects = blamed.length > 0 ? blamed : commands;
  const real = suspects.filter(matters);
  const named = (command: ShellCommand) => {
    const head = headOf(command);
    return `\n${output}`.includes(`\n${command.program}: `) || (head.length > 1 && output.includes(head.join(" ")));
  };
  const acting = real.filter((command) => !isReader(command) && !command.fedBy);
  const interpreter = output.includes("Traceback (most recent") ? /^(?:python|py$)/ : /^node$/;
  const crashed =
    /^(?:Traceback \(most recent|Node\.js v)/m.test(output) && real.find(({ program }) => interpreter.test(program));
  if (crashed) return crashed;
  return real.find(named) ?? acting[0] ?? real[0] ?? suspects[0];
}

/** The words of a command as they were written. */
export const writtenWords = ({ layers, argv }: ShellCommand) => layers.at(-1) ?? argv;

const matters = (command: ShellCommand) => !isScaffolding(command);

/** Parsers report a flag with its dashes or without, and one letter out of a bundle. */
export function hasWord({ argv, wrappers }: ShellCommand, word: string): boolean {
  if (/^-?\w$/.test(word)) return argv.some((arg) => /^-\w+$/.test(arg) && arg.includes(word.slice(-1)));
  return wrappers.includes(word) || argv.some((arg) => arg.includes(word));
}
