// Code given to an interpreter on the command line. It is not parsed: only calls that start a program or delete a
// file are looked for, outside strings and comments.

const INTERPRETER = /^(?:python[\d.]*|py|pypy3?|node|nodejs|bun|deno|tsx|ts-node|ruby|perl|php|g?awk|osascript)$/;
const CODE_OPTION = /^(?:-[a-zA-Z]{0,3}[ceE]|-p|--eval|--print|eval)$/;
const STRING_OR_COMMENT =
  /"""[\s\S]*?(?:"""|$)|'''[\s\S]*?(?:'''|$)|"(?:[^"\\\n]|\\[\s\S])*"|'(?:[^'\\\n]|\\[\s\S])*'|`[^`]*`|(?<=^|\s)(?:#|\/\/ ).*/g;
// While the calls are looked for, each string is replaced by its number between these two.
const STRING = /[rfb]?«(\d+)»/g;
const STARTS_PROGRAM =
  /\b(?:system|popen|Popen|shell_exec|getoutput|check_call|check_output|(?:subprocess|sp)\.(?:run|call)|(?:exec|spawn|execFile)(?:Sync)?|execa|Command|do shell script)\b ?\(? ?((?:[\s[\],]|\{ ?args:|[rfb]?«\d+»){1,200})/g;
const DELETES =
  /\b(?:rmtree|remove_tree|os\.remove|send2trash|(?:fs\w*|promises|\))\.rm|rmSync|(?:Deno|fs\w*)\.remove(?:Sync)?|unlink(?:Sync)?|rmdirSync|FileUtils\.rm\w*|File\.delete)\b ?\(? ?([^,;)\n]{0,200}\)?)/g;
const PATH_UNLINK = /Path\(([^()]{1,200})\)\.unlink\([^)]{0,40}\)/g;
const USES_TEMP_FOLDER = /tempfile|mkdtemp|tmpdir|Temporary/;

/** The shell commands that do what an interpreter's inline code does. `words` start with the program's name. */
export function inlineCommands([program = "", ...args]: string[], input: string | undefined): string[] {
  if (!INTERPRETER.test(program)) return [];
  const at = args.findIndex((arg) => (program === "php" ? arg === "-r" : CODE_OPTION.test(arg)));
  const code = program.endsWith("awk") ? args.join("\n") : at < 0 ? input : args[at + 1];
  return code ? commandsInCode(code, program === "perl" || program === "ruby") : [];
}

/** Whether an interpreter, called so, runs what it is given as standard input. */
export function readsCode(program: string, args: string[]): boolean {
  return INTERPRETER.test(program) && (args[0] ?? "-") === "-";
}

export function commandsInCode(source: string, runsBackticks = false): string[] {
  const strings: string[] = [];
  const code = source
    .replace(/[«»]/g, "")
    .replace(STRING_OR_COMMENT, (text) => {
      if (/^[#/]/.test(text)) return "";
      const mark = `«${strings.push(text.replace(/^("""|'''|.)([\s\S]*)\1$/, "$2").replace(/\\(["'\\])/g, "$1")) - 1}»`;
      return runsBackticks && text.startsWith("`") ? `system(${mark})` : mark;
    })
    // The shell of Bun and zx.
    .replace(/\$(«\d+»)/g, "system($1)")
    .replace(PATH_UNLINK, "unlink($1)");
  const stringsIn = (text = "") => Array.from(text.matchAll(STRING), ([, number]) => strings[Number(number)] ?? "");
  const quoted = (word: string) => `'${word.replaceAll("'", "'\\''")}'`;
  // In a notebook, a line that opens with "!" goes to the shell.
  const escaped = source.match(/(?<=^ {0,40}!)[a-z].*/gm) ?? [];
  const started = Array.from(code.matchAll(STARTS_PROGRAM), ([, args]) => {
    const [first = "", ...rest] = stringsIn(args);
    return [first, ...rest.map(quoted)].join(" ");
  });
  const deleted = [...code.matchAll(DELETES)].flatMap(([, argument = ""]) => {
    const variable = /^\w+(?=\)?$)/.exec(argument)?.[0];
    const value = (variable && new RegExp(`\\b${variable} ?= ?([^;\\n]*)`).exec(code)?.[1]) || argument;
    const [path] = /^(?:[\w.]+\()?[rfb]?«\d+»\)*\s*$/.test(value) ? stringsIn(value) : [];
    if (path !== undefined) return `rm -r ${quoted(path.replace(/\$?\{/g, "$${"))}`;
    return USES_TEMP_FOLDER.test(code) || strings.some((text) => text.startsWith("/tmp/")) ? [] : 'rm -r "$_"';
  });
  return [...escaped, ...started, ...deleted].filter(Boolean);
}
