import { escapeRegExp } from "es-toolkit";
import { baseName, normalFolder } from "../../../projects/folder-name.ts";
import { isAbsolute } from "../change.ts";
import { writtenWords } from "../culprit.ts";
import { onlyLooks } from "../innocent.ts";
import { isReader } from "../programs.ts";
import type { Cause, Symptom } from "./cause.ts";

const MISSING_PATH = [
  /no such file or directory: (\S+)/,
  /pathspec '([^']+)' did not match any file|ambiguous argument '([^'.][^']*\.[a-z]+)': unknown revision or path/,
  /(?<![^\s'"])([^\s'":]+)['"]?: (?:open: )?No such file or directory/,
  /stat (\S+): directory not found/,
  /(?:[Nn]o such file or directory[,:] (?:\w+ )?|can't open file |Cannot find path |file or directory not found: )'?([^\s']+)/,
];

const NO_PROJECT_HERE = [
  /does not contain main module|go\.mod file not found|cannot find main module|no Go files in/,
  /could not find `Cargo\.toml`|no POM in this directory|does not contain a Gradle build|Could not locate Gemfile/,
  /No package\.json|Could not read package\.json|ERR_PNPM_NO_(?:PKG|IMPORTER)_MANIFEST|could not find a package\.json/,
  /(?:No|could not find a) `?pyproject\.toml|no makefile found|no configuration file provided|MSB1003|No pubspec\.yaml/,
];

const DOUBLED_FOLDER = /(?<![\w.-])([\w.-]+(?:\/[\w.-]+){0,5})\/\1[/:]/;

const DOLLAR_IN_A_PATH = /^[^'\s]*[/.]\$[a-z]/;
const BUILD_TOOLS =
  /^(?:go|golangci-lint|cargo|mvnw?|gradlew?|bundle|np[mx]|pnpm|yarn|bun|uv|poetry|make|docker(?:-compose)?|dotnet|flutter|dart)$/;

/** A missing file is usually a wrong guess. These signs say that it exists, and the shell stood elsewhere. */
function isMisplaced({ failure: { call, after }, output, command, subject, fix }: Symptom): boolean {
  const path = normalFolder(subject).replace(/^\.\//, "");
  const [cwd, start] = [normalFolder(call.cwd), normalFolder(call.sessionCwd)];
  // Codex names a folder with each call, so its shell cannot have been left in one.
  const namesFolder = call.agent === "codex";
  if (DOUBLED_FOLDER.test(output) && !DOUBLED_FOLDER.test(call.text + start)) return true;
  if ((namesFolder && isReader(command)) || (isAbsolute(path) && normalFolder(call.text).includes(path))) return false;
  if (call.text.includes(`cd ${subject}`) && /\bcd\b/.test(output)) return true;
  const isBelowCwd = !isAbsolute(path) || (path.startsWith(cwd) && call.text.includes(path.slice(cwd.length + 1)));
  if (!isBelowCwd) return false;
  if (!namesFolder && cwd !== start && command.folder === undefined) return true;
  if (fix?.change.kinds.includes("folder") && fix.change.kept === 1) return true;
  const isSameFile = (word: string) =>
    path.endsWith(`/${word}`) || (word.endsWith(`/${path}`) && (!isAbsolute(word) || word.startsWith(start)));
  if (fix?.change.added.some(isSameFile)) return true;
  return after.slice(0, 2).some(({ text }) => /^pwd\b/.test(text));
}

const wrongFolder = {
  name: "wrong folder",
  sharing: [[]],
  mendedBy: ["folder", "path"],
  clarity: 0.8,
  reason: "The command ran in another folder than it assumed: an earlier `cd` can outlast its call.",
  advice: "Start with a `cd` to an absolute path, or give absolute paths.",
} satisfies Partial<Cause>;

export const PATH_CAUSES: Cause[] = [
  {
    name: "deleted folder",
    says: [/getcwd: cannot access parent directories|Unable to read current working directory|ENOENT: .{0,40}uv_cwd/],
    sharing: [[]],
    mendedBy: [],
    clarity: 0.7,
    reason: "The folder that the shell stood in was removed.",
    advice: "Leave a folder or worktree with `cd` before removing it.",
  },
  {
    name: "dollar in a path",
    says: MISSING_PATH,
    typed: /[/.]\$[a-z]/,
    faultyWord: DOLLAR_IN_A_PATH,
    holds: ({ command, failure, subject }) =>
      writtenWords(command).some((word) => DOLLAR_IN_A_PATH.test(word)) &&
      !failure.call.text.includes(subject) &&
      !/=|\bfor /.test(failure.call.text),
    sharing: [[]],
    mendedBy: ["quoting"],
    clarity: 0.8,
    reason: "The shell takes a `$` in a file's name for a variable.",
    advice: "Put such paths in single quotes.",
  },
  { ...wrongFolder, says: NO_PROJECT_HERE, programs: BUILD_TOOLS, keeps: 0.8 },
  { ...wrongFolder, says: MISSING_PATH, holds: isMisplaced },
  {
    name: "folder read as a file",
    says: [/(?<!\S)(\S+): (?:read error: )?Is a directory/],
    blamesWord: true,
    gist: baseName,
    sharing: [["project", "subject"]],
    mendedBy: ["program"],
    clarity: 0.7,
    reason: "{subject} is a folder.",
    advice: "List {subject} first, and read the files in it.",
    trigger: ({ command, subject }) => `^${escapeRegExp(command.program)} \\S*${escapeRegExp(subject)}(?: |$)`,
  },
  {
    name: "missing path",
    says: MISSING_PATH,
    blamesWord: true,
    holds: ({ command, subject }) =>
      !onlyLooks(command) && command.program !== "rm" && !/^\/(?:private\/)?tmp\//.test(subject),
    gist: (path) => baseName(normalFolder(path)),
    sharing: [["project", "subject"]],
    mendedBy: ["path"],
    keeps: 0.3,
    clarity: 0.55,
    reason: "{subject} is not where the command looked for it.",
    advice: "Find {subject} before using its path.",
  },
];
