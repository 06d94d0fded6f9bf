import { normalFolder } from "../../projects/folder-name.ts";
import type { ShellCommand } from "../../shell/commands.ts";
import { errorLine, plainOutput } from "../../shell/output.ts";
import { asCommand, commandsIn, type SessionMoment, type SessionPlace } from "./calls.ts";
import type { Cause } from "./cause.ts";
import { CAUSES, type CauseName } from "./causes.ts";
import { isAbsolute } from "./change.ts";
import type { Fix } from "./failure.ts";
import { findFix, type Remedy, type Sequel } from "./find-fix.ts";
import { culpritOf, hasWord, isReader, writtenWords } from "./programs.ts";

/** What a failed call and those after it show, before the model has judged it. */
export interface Diagnosis extends Sequel {
  call: SessionMoment;
  output: string;
  command: ShellCommand;
  line: string;
  /** The words of the line that show the cause. Without a known cause, the whole line. */
  said: string;
  cause: CauseName | null;
  subject: string;
  /** The output is a test's, compiler's or linter's findings, or a crash. */
  findings: boolean;
  sandboxed: boolean;
  /** An earlier `cd` had moved the shell. */
  moved: boolean;
}

// A build tool's own `BUILD FAILED` follows every kind of error, so it is no sign of them.
const FINDINGS =
  /(?<!(?:BUILD|Build|Task \S+) )\bFAIL(?:ED|URES?)?\b(?!: Build)|\b\d+ (?:fail(?:ed|ing|ures?)?|errors?|problems?|issues?|offenses?)\b|Assertion|panicked at|^panic:|error(?:\[E\d+\]| (?:TS|CS)\d+)|\.\w{1,5}(?::\d+:\d+|\(\d+,\d+\)|:\[\d+,\d+\]|:\d+:in (?<!^\/(?:usr|opt|System|Library)\/.*)|:\d+: (?:error|warning))|could not compile|[Cc]ompilation (?:failed|error)|^Traceback \(most recent|^Exception in thread|^Unhandled exception|^Failed! +-|^not ok \d/m;

// A check that passes with one of these ran less, showed more, or rewrote what it checks.
const CHANGES_THE_QUESTION =
  /^-(?:[vqsxuwktgp]+|run|count.*|short|Dtest=.*|D\w*[sS]kip.*|-(?:verbose|quiet|silent|fix|write|update|unsafe|filter|grep|tests?$|testNamePattern|skip|ignore|exclude|deselect|only|lib|bin|package|nocapture|reporter|new-from|no-fail|passWith|max-warnings).*)$/;
const ONLY_ASKS = /^--(?:check|dry-run|diff|verify|list-different|exit-code)/;

const MISSES_A_FILE =
  /\b(?:no|not|cannot|can't|couldn't|unable)\b.{0,40}\b(?:find|found|contain|exist|locate|match)|\bno (?:\S+ ){0,2}(?:files?|project|module|directory)\b|ENOENT|not a git repository|parent director/i;

const OTHER_ERROR: Remedy = {
  mendedBy: ["escalation", "environment", "prefix", "program", "flags", "quoting", "addition"],
  mends: ({ removed }) => !removed.some((word) => ONLY_ASKS.test(word)),
  keeps: 0.6,
  steps: /./,
  needsProof: true,
};

/** Findings are about the work, unless the very same check passes once it is started in another way. */
const WRONG_SETUP: Remedy = {
  mendedBy: ["escalation", "environment", "prefix", "program", "flags"],
  mends: ({ added }) => !added.some((word) => CHANGES_THE_QUESTION.test(word)),
  keeps: 1,
  steps: /\b(?:install|ci|sync|build|generate|activate|migrate|up|upgrade|init|restore|setup|prepare|develop|use)\b/,
  needsProof: true,
};

const namesOf = (args: string[]) => args.map((arg) => arg.replace(/=.*/s, "")).join();

const TOOL_ERROR: Remedy = {
  mendedBy: ["operands"],
  mends: ({ added, removed }) => namesOf(added) !== namesOf(removed),
};

// Nothing but a sandbox keeps a shell from its own temporary files.
const SANDBOX_SHOWS = /sandbox|temp file for here document: operation not permitted/i;

/** By `timeout`, Ctrl-C, SIGKILL and SIGTERM. */
const STOPPED_EXIT_CODES = new Set([124, 130, 137, 143]);

export const KNOWN_CAUSES = Object.entries(CAUSES) as [CauseName, Cause][];

export const showsFindings = ({ error = "" }: SessionMoment) => FINDINGS.test(plainOutput(error));

export function diagnose(
  call: SessionMoment,
  after: SessionMoment[],
  session: SessionPlace,
  known = KNOWN_CAUSES,
): Diagnosis {
  const output = plainOutput(call.error ?? "");
  const commands = commandsIn(call);
  const isEscalated = ({ via }: SessionMoment) => via === "escalated";
  // Codex sandboxes by default. For the others, only the way out shows that there was a sandbox.
  const sandboxed =
    !isEscalated(call) && (session.agent === "codex" || after.some(isEscalated) || SANDBOX_SHOWS.test(output));
  // Codex names a folder with each call, so its shell cannot have been left in one.
  const moved = session.agent !== "codex" && !!call.cwd && normalFolder(call.cwd) !== normalFolder(session.cwd ?? "");
  const facts = { call, output, findings: FINDINGS.test(output), sandboxed, moved };

  for (const [name, cause] of call.tool === "shell" ? known : []) {
    if (cause.exitCodes ? !cause.exitCodes.includes(call.exitCode ?? 0) : !output) continue;
    if ((cause.sandbox && !sandboxed) || cause.typed?.test(call.text ?? "") === false) continue;
    const match = cause.says.exec(output);
    if (!match) continue;
    const named = match.slice(1).find(Boolean) ?? "";
    const faulty = commands.find((one) => writtenWords(one).some((word) => cause.faultyWord?.test(word)));
    const command = faulty ?? culpritOf(commands, output, named);
    if (!command || (cause.blamesWord && !hasWord(command, named))) continue;
    if (cause.holds?.(named, commands, output, call.text ?? "") === false) continue;
    const subject = name === "unknown flag" ? flagAsTyped(command, named) : named;
    const offender = cause.blamesWord ? subject : undefined;
    const needed = name.endsWith(" module") && command.text.includes(subject) ? subject : undefined;
    const sequel = findFix({ call, command }, after, { ...cause, offender, needed });
    const [line = ""] = cause.exitCodes ? [] : output.slice(output.lastIndexOf("\n", match.index) + 1).split("\n", 1);
    const diagnosis = { ...facts, ...sequel, command, line, said: match[0].trim(), cause: name, subject };
    const isElsewhere = name === "missing path" && isMisplaced(diagnosis, after, session);
    return isElsewhere ? { ...diagnosis, cause: "wrong folder" } : diagnosis;
  }

  // What a command printed before it was stopped, such as a server's banner, is not why it failed.
  const line = (!STOPPED_EXIT_CODES.has(call.exitCode ?? 0) && errorLine(output)) || "";
  const command = culpritOf(commands, output, quotedIn(line)) ?? asCommand(call);
  // An agent moves about all the time, so a pass in another folder explains only an error about what is not there.
  const other = MISSES_A_FILE.test(line)
    ? { ...OTHER_ERROR, mendedBy: [...OTHER_ERROR.mendedBy, "folder" as const] }
    : OTHER_ERROR;
  const remedy = call.tool !== "shell" ? TOOL_ERROR : facts.findings ? WRONG_SETUP : other;
  const sequel = line ? findFix({ call, command }, after, remedy) : { fix: null };
  const cause = passedNearby(call, sequel.fix) ? "wrong folder" : null;
  const fix = sequel.fix?.kind === "folder" && !cause ? null : sequel.fix;
  return { ...facts, ...sequel, fix, command, line, said: line, cause, subject: "" };
}

/** The first name that a message quotes. */
export const quotedIn = (line: string) => /(?<!\w)['"`]([^'"`]{2,})['"`]/.exec(line)?.[1] ?? "";

function flagAsTyped({ argv }: ShellCommand, named: string): string {
  const flags = argv.filter((word) => word.startsWith("-")).map((flag) => flag.replace(/=.*/s, ""));
  return flags.find((flag) => flag.replace(/^-+/, "") === named) ?? (/^\w$/.test(named) ? `-${named}` : named);
}

/** It passed in a folder above or below. In another checkout, the same command does other work. */
function passedNearby({ cwd = "" }: SessionMoment, fix: Fix | null): boolean {
  if (fix?.kind !== "folder") return false;
  const [from, to] = [normalFolder(cwd), normalFolder(fix.added[0] ?? "")];
  return (
    !isAbsolute(to) ||
    /^[~$]/.test(to) ||
    `${from}/`.startsWith(`${to}/`) ||
    to.startsWith(`${from}/`) ||
    hasDrive(from)
  );
}

// Git Bash writes `D:/shop` as `/d/shop`, so such folders cannot be compared.
const hasDrive = (folder: string) => /^[a-z]:/i.test(folder);

const DOUBLED_FOLDER = /(?<![\w.-])([\w.-]+(?:\/[\w.-]+){0,5})\/\1[/:]/;

/** A missing file is usually a wrong guess. These signs say that it exists, and the shell stood elsewhere. */
function isMisplaced(diagnosis: Diagnosis, after: SessionMoment[], session: SessionPlace): boolean {
  const { call, output, command, subject, fix, moved } = diagnosis;
  const { text = "" } = call;
  const path = normalFolder(subject).replace(/^\.\//, "");
  const start = normalFolder(session.cwd ?? "");
  const cwd = call.cwd ? normalFolder(call.cwd) : start;
  if (isAbsolute(path) && normalFolder(text).includes(path)) return false;
  if (DOUBLED_FOLDER.test(output) && !DOUBLED_FOLDER.test(text + start)) return true;
  if (session.agent === "codex") return !isReader(command) && passedNearby(call, fix);
  if (text.includes(`cd ${subject}`) && /\bcd\b/.test(output)) return true;
  if (isAbsolute(path) && !(path.startsWith(cwd) && text.includes(path.slice(cwd.length + 1)))) return false;
  if ((moved && command.folder === undefined) || fix?.kind === "folder") return true;
  const isSameFile = (word: string) =>
    path.endsWith(`/${word}`) || (word.endsWith(`/${path}`) && (!isAbsolute(word) || word.startsWith(start)));
  return fix?.added.some(isSameFile) || after.slice(0, 2).some((later) => /^pwd\b/.test(later.text ?? ""));
}
