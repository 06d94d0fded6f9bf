import { once } from "es-toolkit";
import { normalFolder } from "../../projects/folder-name.ts";
import { type Joint, jointsOf } from "../../shell/chain.ts";
import { subcommandOf } from "../../shell/subcommand.ts";
import type { Call, Outcome } from "../call.ts";
import { changedBy } from "../guards/written-files.ts";
import { matchesCall, type ParsedCall, parseCall } from "../match-call.ts";
import type { PathPattern, Pattern } from "../matcher.ts";
import { withTilde } from "../with-tilde.ts";
import { afterSteps, type CompiledCheck, isUnmet, type Need, type Progress, type Step } from "./progress.ts";

const OUTPUT_TAIL_CHARS = 2_000;
/** The closing lines of script runners, compilers and test runners that have failed. */
const REPORTS_FAILURE =
  /^\s*(?:npm (?:ERR!|error)|ELIFECYCLE|error(?:\[\w+\])?:|error Command failed|make: \*\*\*|FAIL(?:ED)?\b)|\b[1-9]\d* (?:failed|failing|errors?)\b|\berror TS\d|\b(?:exit(?: code)?|EXIT)[ :=]+[1-9]/m;
/** With one of these, a command describes itself or its work, and does none. Elsewhere `-h` names a host, and `-v` is verbose. */
const ONLY_DESCRIBES =
  /(?<= )(?:--?(?:help|version)|--(?:collect-only|list-?[tT]ests|showConfig|print-config|no-run)|-h$|(?<=\b(?:tsc|eslint|prettier|jest|vitest) )-v$|(?<=^\S+ )help)(?= |$)/;

/** A call, read once for any number of checks. A part is one command of a line, or the whole of any other call. */
export interface CheckedCall {
  parts: { runs?: ParsedCall; writes?: ParsedCall; commits?: boolean }[];
  joints(): Joint[];
}

export interface CallResult {
  outcome: Outcome;
  output?: string;
}

export function readCall(call: Call): CheckedCall {
  const { command, tool, paths, home } = call;
  if (!command) {
    const edits = tool === "write" || tool === "edit";
    return { parts: edits ? [{ writes: filesIn(call, paths) }] : [], joints: () => [] };
  }
  const parsed = parseCall({ tool, command, paths: [], home });
  // A line that names the home folder is parsed twice: as written, and with `~`.
  const count = parsed.commands.length / (withTilde(command, home) === command ? 1 : 2);
  const parts = parsed.commands.slice(0, count).map((one, at) => {
    const isPatch = /^apply_?patch$/.test(one.program);
    // "." stands for files that the command does not name, and a variable's value is unknown.
    const named = [...one.writes, ...(isPatch ? paths : changedBy(one))].filter((file) => !/^\.$|[$`]/.test(file));
    const files = named.map((file) => (one.folder && !/^[/~]/.test(file) ? `${one.folder}/${file}` : file));
    return {
      runs: { ...parsed, commands: [one, ...parsed.commands.slice(count + at, count + at + 1)] },
      writes: filesIn(call, files),
      commits: one.program === "git" && subcommandOf(one).words[0] === "commit",
    };
  });
  return { parts, joints: once(() => jointsOf(command, parts.length)) };
}

/** A scratch file or an agent's own notes are no part of the work, so a relative glob sees only the checkout. */
function filesIn({ cwd, top, home }: Call, paths: string[]): ParsedCall | undefined {
  if (paths.length === 0) return undefined;
  const parsed = parseCall({ tool: "edit", paths, cwd, top, home });
  const inside = (_: string, at: number) => !top || parsed.absolutePaths[2 * at]?.startsWith(`${normalFolder(top)}/`);
  return { ...parsed, projectPaths: parsed.projectPaths.filter(inside) };
}

function matches(call: ParsedCall | undefined, commands: Pattern[], paths: PathPattern[] = []): boolean {
  return call !== undefined && matchesCall({ commands, paths, tools: [] }, call);
}

type Part = CheckedCall["parts"][number];

/** A step for each need of which `holds` is true. */
function stepsFor({ needs }: CompiledCheck, did: Step["did"], holds: (need: Need) => boolean): Step[] {
  return needs.flatMap((one, need) => (holds(one) ? { need, did } : []));
}

function editsOf(check: CompiledCheck, { writes }: Part): Step[] {
  return [
    ...(matches(writes, [], check.when) ? stepsFor(check, "edited", () => true) : []),
    ...stepsFor(check, "changed", ({ changed }) => matches(writes, [], changed)),
  ];
}

/** What this command would do for the check, if it succeeded. A pattern that names an option such as `--help` means it. */
function passesOf(check: CompiledCheck, { runs }: Part): Step[] {
  const option = ONLY_DESCRIBES.exec(runs?.commands[0]?.expanded.join(" ") ?? "")?.[0];
  const counts = ({ source }: Pattern) => !option || source.replaceAll("\\", "").includes(option);
  return stepsFor(check, "passed", ({ ran }) => matches(runs, ran.filter(counts)));
}

/** What a call that has ended did for a check, in order. */
export function stepsOf(check: CompiledCheck, call: CheckedCall, result: () => CallResult): Step[] {
  return call.parts.flatMap((part, at) => {
    // A line that failed may have edited before it did. An editing tool that failed changed nothing.
    const steps = editsOf(check, part).filter(() => part.runs || succeeded(result()));
    const passes = passesOf(check, part);
    if (passes.length > 0 && hasPassed(call.joints(), at, result())) steps.push(...passes);
    if (part.commits)
      steps.push(...stepsFor(check, "committed", ({ changed }) => changed.length > 0 && succeeded(result())));
    return steps;
  });
}

function succeeded({ outcome }: CallResult): boolean {
  return outcome === "ok" || outcome === "unknown";
}

function hasPassed(joints: Joint[], at: number, { outcome, output = "" }: CallResult): boolean {
  const list = joints.slice(at, joints.findIndex((joint, index) => index >= at && /^[;&]$/.test(joint)) + 1);
  if (!succeeded({ outcome }) || joints[at - 1] === "||" || list.includes("||") || list.includes("&")) return false;
  // After `| tail` or `;` the exit code is another command's, and only the output tells.
  const isHidden = outcome === "unknown" || joints[at] === "|" || joints.slice(at, -1).includes(";");
  return !isHidden || !REPORTS_FAILURE.test(output.slice(-OUTPUT_TAIL_CHARS));
}

/** Undefined if no command of the call waits for the check. Otherwise, whether it would run with the check kept. */
export function keptBefore(check: CompiledCheck, call: CheckedCall, before: Progress): boolean | undefined {
  const runs = call.parts.map((part) => passesOf(check, part).length > 0);
  const waiting = call.parts.flatMap((part, at) => (!runs[at] && matches(part.runs, check.before) ? at : []));
  if (waiting.length === 0) return undefined;
  return waiting.every((end) => {
    // Only `&&` makes the commit depend on the command's success.
    const gates = (at: number) => {
      const between = call.joints().slice(at, end);
      return between[0] === "&&" && between.every((joint) => joint === "&&" || joint === "|");
    };
    const steps = call.parts
      .slice(0, end)
      .flatMap((part, at): Step[] => [
        ...editsOf(check, part),
        ...(runs[at] && gates(at) ? passesOf(check, part) : []),
      ]);
    return !isUnmet(afterSteps(before, steps));
  });
}
