import { createInterface } from "node:readline/promises";

/** Asks at the terminal. Ctrl-D and Ctrl-C answer "". */
export async function answerTo(question: string): Promise<string> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const answer = await terminal.question(`${question} `).catch(() => "");
  terminal.close();
  return answer.trim();
}

/** Anything but a yes is a no. */
export async function confirmed(question: string): Promise<boolean> {
  return /^y(?:es)?$/i.test(await answerTo(`${question} [y/N]`));
}
