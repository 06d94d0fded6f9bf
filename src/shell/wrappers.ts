import { programName } from "./words.ts";

interface Wrapper {
  /** Options that are followed by a value. */
  valued?: string;
  /** Words of its own between the options and the command, such as `timeout`'s duration. */
  operands?: number;
  /** With one of these options it runs nothing. */
  inert?: string;
}

const TIMEOUT = { valued: "-k -s --kill-after --signal", operands: 1 };

const WRAPPERS = new Map<string, Wrapper>(
  Object.entries({
    builtin: {},
    caffeinate: { valued: "-t -w" },
    command: { inert: "-v -V" },
    doas: { valued: "-u -C" },
    env: { valued: "-u -C --unset --chdir" },
    exec: { valued: "-a" },
    flock: { valued: "-w -E --timeout", operands: 1 },
    gtimeout: TIMEOUT,
    ionice: { valued: "-c -n" },
    nice: { valued: "-n --adjustment" },
    noglob: {},
    nohup: {},
    setsid: {},
    stdbuf: { valued: "-i -o -e" },
    sudo: { valued: "-u -g -h -p -C -D -R -T -U --user --group --chdir", inert: "-l -v -e" },
    time: { valued: "-f -o --format --output" },
    timeout: TIMEOUT,
    watch: { valued: "-n --interval" },
    xargs: { valued: "-a -d -E -I -J -L -n -P -s --arg-file --delimiter --max-args --max-procs" },
  }),
);

export const SHELLS = new Set("sh bash zsh dash ksh ash fish csh tcsh nu".split(" "));
const EVALS = new Set(["eval", "invoke-expression", "iex"]);
const FIND_ACTIONS = new Set(["-exec", "-execdir", "-ok", "-okdir"]);

export const RUNS_OTHERS = new Set([...WRAPPERS.keys(), ...SHELLS, ...EVALS, "pwsh", "powershell", "cmd", "find"]);
export const ASSIGNMENT = /^[A-Za-z_]\w*=/;

/** Where the command that a wrapper runs begins, or undefined if `argv` wraps nothing. */
export function wrappedAt(argv: string[]): number | undefined {
  const wrapper = WRAPPERS.get(programName(argv[0] ?? ""));
  if (!wrapper) return undefined;
  let at = 1;
  for (let word = argv[at]; word?.startsWith("-"); word = argv[at]) {
    if (wrapper.inert?.split(" ").includes(word)) return undefined;
    // In `sudo -Eu me`, the last letter takes the value.
    const option =
      /^-[a-zA-Z]{2,3}$/.test(word) && !wrapper.valued?.split(" ").includes(word.slice(0, 2))
        ? `-${word.at(-1)}`
        : word;
    at += wrapper.valued?.split(" ").includes(option) ? 2 : 1;
    if (word === "--") break;
  }
  at += wrapper.operands ?? 0;
  while (ASSIGNMENT.test(argv[at] ?? "")) at++;
  return at < argv.length ? at : undefined;
}

/** The folder that a wrapper's options move to. */
export function movedBy(program: string, options: string[]): string | undefined {
  const short = program === "sudo" ? "-D" : program === "env" ? "-C" : undefined;
  const words = options.flatMap((word) => word.split(/(?<=^--chdir)=/));
  return short && words.find((_, at) => words[at - 1] === short || words[at - 1] === "--chdir");
}

export interface InnerScript {
  source: string;
  /** What the script gets as `$1` and on. */
  args?: string[];
  powershell: boolean;
}

/** The script that `argv` hands to a shell, as an argument or as its standard input. */
export function innerScript(argv: string[], input: string | undefined): InnerScript | undefined {
  const program = programName(argv[0] ?? "");
  const after = (option: RegExp) => {
    const at = argv.findIndex((word) => option.test(word));
    return at > 0 ? argv.slice(at + 1).join(" ") : undefined;
  };
  let source: string | undefined;
  if (EVALS.has(program)) source = argv.slice(1).join(" ");
  else if (program === "pwsh" || program === "powershell") {
    const encoded = after(/^-e(?:c|nc\w*)?$/i);
    const given =
      after(/^-c(?:om\w*)?$/i) ?? argv.slice(1).find((word) => /\s/.test(word) && !word.endsWith(".ps1")) ?? "";
    source = encoded ? Buffer.from(encoded, "base64").toString("utf16le") : given.replace(/^-$/, "") || input;
  } else if (program === "cmd") source = after(/^\/{1,2}[ck]$/i)?.replace(/(?<![&>])&(?!&)/g, ";");
  else if (program === "env") source = after(/^(?:-S|--split-string)$/);
  else if (program === "flock") source = /^(?:-c|--command)$/.test(argv.at(-2) ?? "") ? argv.at(-1) : undefined;
  else if (program === "watch")
    source = argv.slice(wrappedAt(argv) ?? argv.length).find((word, at) => at === 0 && /\s/.test(word));
  else if (SHELLS.has(program)) source = shellSource(argv, input);
  if (!source) return undefined;
  const args = SHELLS.has(program) && source !== input ? argv.slice(argv.indexOf(source) + 2) : undefined;
  return { source, args, powershell: /^(?:pwsh|powershell|cmd|iex|invoke-expression)$/.test(program) };
}

function shellSource(argv: string[], input: string | undefined): string | undefined {
  let letters = "";
  let at = 1;
  for (let word = argv[at]; word !== undefined && /^[-+]/.test(word); word = argv[at]) {
    if (!word.startsWith("--")) letters += word;
    at += /^(?:[-+][a-z]*o|--rcfile|--init-file)$/i.test(word) ? 2 : 1;
  }
  if (letters.includes("n")) return undefined;
  if (letters.includes("c")) return argv[at];
  return at >= argv.length || letters.includes("s") ? input : undefined;
}

/** Whether its first operand is a shell script to run. */
export const takesScript = (program: string) => SHELLS.has(program) || program === "source" || program === ".";

/** Whether a shell, called so, runs what it is given as standard input. */
export function readsScript(program: string, args: string[]): boolean {
  if (program === "source" || program === ".") return /^\/dev\//.test(args[0] ?? "");
  if (/^(?:pwsh|powershell|cmd|iex|invoke-expression)$/.test(program)) return args.every((arg) => arg.startsWith("-"));
  if (!SHELLS.has(program)) return false;
  return args.at(-1) === "-c" || /^\/dev\//.test(args[0] ?? "") || shellSource([program, ...args], "-") === "-";
}

/** The spans of `argv` that are commands run by `find -exec`. */
export function findActions(argv: string[]): [start: number, end: number][] {
  const spans: [number, number][] = [];
  for (let at = 1; at < argv.length; at++) {
    if (!FIND_ACTIONS.has(argv[at] ?? "")) continue;
    const start = at + 1;
    while (at < argv.length && argv[at] !== ";" && argv[at] !== "+") at++;
    spans.push([start, at]);
  }
  return spans;
}
