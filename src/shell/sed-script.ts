// GNU sed runs commands: `e COMMAND` runs that one, and a bare `e` or `s///e` runs the line that is being edited.

const ADDRESS = String.raw`(?:[\d$,~+!IM\s;{}]|/(?:\\.|\[[^\]]*\]|[^/\\[])*/)*`;
const SUBSTITUTE = String.raw`[sy](?<mark>[^\\\n])(?:\\.|\[[^\]]*\]|(?!\k<mark>)[^\\[])*\k<mark>(?:\\.|(?!\k<mark>)[^\\])*\k<mark>`;
const COMMAND = String.raw`${ADDRESS}(?:${SUBSTITUTE}(?<flags>[gpeiImM\d]*)|e(?<runs>[^\n]*)|[aicrRwW#](?:\\.|[^\\\n])*|[btT:][^;\n]*|[=dDgGhHlnNpPqQxzF])`;
const SHELL_VALUE = /\$(?:\{[^}]*\}|\([^)]*\)+|\w{2,})/g;

/** The command lines that a call of sed runs. An empty one stands for a line of its input. */
export function sedCommands(args: string[]): string[] {
  return scriptsIn(args).flatMap((script) =>
    Array.from(script.replace(SHELL_VALUE, "1").matchAll(new RegExp(COMMAND, "gsy"))).flatMap(({ groups }) =>
      groups?.flags?.includes("e") ? "" : (groups?.runs?.trim() ?? []),
    ),
  );
}

function scriptsIn(args: string[]): string[] {
  const given = args.flatMap((arg, at) => {
    const option = /^(?:-[nrEsuz]*e|--expression=?)/.exec(arg)?.[0];
    return option ? arg.slice(option.length) || (args[at + 1] ?? "") : [];
  });
  if (given.length > 0 || args.some((arg) => /^(?:-[nrEsuz]*f|--file)/.test(arg))) return given;
  return args.filter((arg) => arg && !arg.startsWith("-")).slice(0, 1);
}
