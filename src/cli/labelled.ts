import chalk from "chalk";
import wrapAnsi from "wrap-ansi";

export const LABEL_COLUMNS = 13;

/** A value wrapped beside its label. It must be terminal-safe already. */
export function labelled(name: string, value: string, columns: number): string {
  const wrapped = wrapAnsi(value, Math.max(LABEL_COLUMNS, columns - LABEL_COLUMNS), { hard: true });
  return chalk.dim(name.padEnd(LABEL_COLUMNS)) + wrapped.replaceAll("\n", `\n${" ".repeat(LABEL_COLUMNS)}`);
}
