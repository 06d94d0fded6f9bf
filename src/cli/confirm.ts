import { createInterface } from "node:readline/promises";

/** Asks at the terminal. Anything but a yes, Ctrl-D and Ctrl-C included, is a no. */
export async function confirmed(question: string): Promise<boolean> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const answer = await terminal.question(`${question} [y/N] `).catch(() => "");
  terminal.close();
  return /^y(?:es)?$/i.test(answer.trim());
}
