import { countBy, escapeRegExp, once, uniq } from "es-toolkit";
import type { Filter } from "../../history/filter.ts";
import type { History } from "../../history/history.ts";
import { type Check, mapCheck } from "../../lessons/check.ts";
import type { Rule } from "../../lessons/lesson.ts";
import { compileCheck } from "../../policy/checks/compile-check.ts";
import { commandsOf, type ShellCommand } from "../../shell/commands.ts";
import { UserError } from "../../text/user-error.ts";
import { type PastSession, reachOf, readPastSessions } from "../past-sessions.ts";
import { type Opportunity, pastCallReader, readPastEvents, replayCheck } from "../replay-check.ts";
import { type CheckForm, checkFormOf } from "./check-form.ts";

const MAX_PATTERNS = 4;
const MAX_FILE_KINDS = 8;
/** A way of running the job, or a kind of file, is left out if it is rarer than this beside the commonest. */
const MIN_SHARE_OF_COMMONEST = 0.05;
/** A kind of file is watched if the check was kept after it at least this often, relative to the commonest kind. */
const MIN_SHARE_OF_RATE = 0.5;
const NOT_CODE = /^(?:mdx?|txt|rst|log|lock|svg|csv|bak|tmp|out)$/;
const ONLY_LOOKS =
  /^(?:git|gh|cd|ls|cat|echo|printf|grep|rg|find|sed|awk|head|tail|wc|rm|mv|cp|mkdir|test|which|curl|pkill|pgrep|diff)$/;
/** The words of a command that name what it does: `uv run pytest`, but not its options or files. */
const HEAD = /^[\w./-]+(?: (?:-m )?[a-z][\w:-]*(?= |$)){0,3}/;

export interface ProposedCheck {
  check: Check;
  /** The past turns with such an edit. For a check that holds only before commands, those commands. */
  opportunities: Opportunity<PastSession>[];
}

export type Instruction = Pick<Rule, "solution"> & Partial<Pick<Rule, "scopes" | "stacks" | "agents">>;

/**
 * Gives the check that an instruction asks for, or undefined if it has another form or the history does not show what
 * it means. The text names the job, the past calls show how it is run, and a backtest picks the files to watch.
 */
export function checkProposer(history: History, filter: Filter = {}) {
  const allSessions = once(() => readPastSessions(history, filter));
  const callOf = pastCallReader();
  return async (
    { solution, scopes = [], stacks = [], agents = [] }: Instruction,
    only?: (session: PastSession) => boolean,
  ): Promise<ProposedCheck | undefined> => {
    const form = checkFormOf(solution);
    if (!form) return undefined;
    const sessions = reachOf({ scopes, stacks, agents }, await allSessions()).inside.filter(only ?? Boolean);
    const quoted = form.commands.flatMap(commandsOf).filter(({ program }) => !ONLY_LOOKS.test(program));
    const sought = [...form.jobs.map(({ source }) => source), ...quoted.map(({ program }) => escapeRegExp(program))];
    const events = await readPastEvents(history, [...sought, ...form.before], filter);
    const parts = sessions.flatMap((session) =>
      (events.get(session.id) ?? []).flatMap((event) =>
        event.kind === "call" && event.outcome !== "failed" ? callOf(event, session).parts : [],
      ),
    );
    const run = parts.flatMap(({ runs }) => runs?.commands[0] ?? []);
    const edited = parts.flatMap(({ writes }) => writes?.projectPaths ?? []);
    const need = needOf(form, quoted, run, edited);
    if (!need) return undefined;

    const tryWith = async (when: string[]): Promise<ProposedCheck> => {
      const check: Check = { when, ...need, ...(form.before.length > 0 && { before: form.before }) };
      if (!form.atFinish) check.atFinish = false;
      const { turns, commands } = await replayCheck(compileCheck(check), sessions, events, callOf);
      return { check, opportunities: form.atFinish ? turns : commands };
    };
    if (form.when.length > 0) return tryWith(form.when);
    const kinds = commonest(edited.map((path) => /[^/]\.(\w+)$/.exec(path)?.[1] ?? "")).filter(
      ([kind]) => kind && !NOT_CODE.test(kind),
    );
    const rates = new Map<string, number>();
    for (const [kind, edits] of kinds.slice(0, MAX_FILE_KINDS)) {
      if (edits < MIN_SHARE_OF_COMMONEST * (kinds[0]?.[1] ?? 0)) break;
      const { opportunities } = await tryWith([`**/*.${kind}`]);
      rates.set(kind, opportunities.filter(({ kept }) => kept).length / Math.max(1, opportunities.length));
    }
    const least = MIN_SHARE_OF_RATE * ([...rates.values()][0] ?? 0);
    const when = [...rates].filter(([, rate]) => rate >= least).map(([kind]) => `**/*.${kind}`);
    return tryWith(when.length > 0 ? when : ["**"]);
  };
}

/** The rule as a check: with its own, or else the one that its words ask for. Throws if there is neither. */
export async function asCheck(history: History, rule: Rule): Promise<Rule> {
  const check = rule.check ?? (await checkProposer(history)(rule))?.check;
  if (check) return { ...rule, type: "check", check };
  throw new UserError(
    "no check could be worked out from its words and your history.\nGive one: toldyou lessons edit ID --when GLOB, with --ran REGEX or --changed GLOB",
  );
}

/** These drafts, each with the check that its words ask for, if any. It stays off until a person sets the type. */
export async function withProposedChecks<Draft extends Rule>(history: History, drafts: Draft[]): Promise<Draft[]> {
  const propose = checkProposer(history);
  const offered: Draft[] = [];
  for (const draft of drafts) {
    const check = (await propose(draft))?.check;
    offered.push(check ? { ...draft, check } : draft);
  }
  return offered;
}

/** Of several steps, it needs each file, and each command that the text quotes or the history shows. */
function needOf({ jobs, either, files }: CheckForm, quoted: ShellCommand[], run: ShellCommand[], edited: string[]) {
  const isCommand = ({ argv, program }: ShellCommand) => argv.length > 1 || run.some((one) => one.program === program);
  const waysToRun = (job: RegExp) =>
    usual(
      run.flatMap(({ program, text }) => {
        const head = ONLY_LOOKS.test(program) ? "" : (HEAD.exec(text)?.[0] ?? "");
        const found = /\b(?:install|add|docker)\b/.test(head) ? null : job.exec(head);
        return found ? head.slice(0, found.index + found[0].length) : [];
      }),
    );
  const named = quoted.filter(isCommand).map(({ text, program }) => [HEAD.exec(text)?.[0] ?? program]);
  const steps = [...named, ...jobs.map(waysToRun)]
    .filter((ways) => ways.length > 0)
    .map((ways) => uniq(ways.map(patternFor)));
  const paths = files.map(({ seen }) => usual(edited.flatMap((path) => seen.exec(path)?.[0].replace(/^\//, "") ?? [])));
  if (steps.length + paths.flat().length === 0) return undefined;
  const globs = files.map(({ glob }, at) => (paths[at]?.length ? paths[at] : [glob]));
  const ran = uniq(steps.map((ways) => ways.join("|")));
  const changed = uniq(globs.map((names) => (names.length > 1 ? `{${names}}` : `${names}`)));
  const { when: _, ...need } = mapCheck(
    ran.length + changed.length > 1 && !either
      ? { ran, changed, all: true }
      : { ran: steps.flat(), changed: globs.flat() },
    uniq,
  );
  return need;
}

/** `pnpm lint` and `pnpm run lint` are one command. */
function patternFor(head: string): string {
  return `^${escapeRegExp(head).replace(/^(npm|pnpm|yarn|bun) (?:run )?(?=\S+$)/, "$1 (run )?")}\\b`;
}

function commonest(texts: string[]): [string, number][] {
  return Object.entries(countBy(texts, (text) => text)).sort(([, one], [, other]) => other - one);
}

function usual(texts: string[]): string[] {
  const counted = commonest(texts).slice(0, MAX_PATTERNS);
  return counted.filter(([, count]) => count >= MIN_SHARE_OF_COMMONEST * (counted[0]?.[1] ?? 0)).map(([text]) => text);
}
