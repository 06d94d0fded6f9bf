import { once } from "node:events";
import { existsSync, rmSync } from "node:fs";
import type { Command } from "commander";
import { editInEditor } from "../../lessons/editor.ts";
import { findLesson } from "../../lessons/find-lesson.ts";
import { readDecisions } from "../../lessons/journal.ts";
import { isFirm, type Lesson, ruleOf } from "../../lessons/lesson.ts";
import { acceptLesson, editLesson, keepLesson, restoreLesson, retireLesson } from "../../lessons/operations.ts";
import { scopeNames, withScopeNames } from "../../lessons/scope.ts";
import { lessonHistory } from "../../lessons/versions.ts";
import { oneLine } from "../../text/terminal-safe.ts";
import { messageOf, UsageError, UserError } from "../../text/user-error.ts";
import type { Context } from "../context.ts";
import { parseDate } from "../filters.ts";
import { parseFields, readInput } from "./read-json.ts";
import { renderStep } from "./render.ts";
import { flaggedFields, type RuleFlags, withRuleFlags } from "./rule-flags.ts";
import { warnAbout } from "./warnings.ts";

interface ChangeFlags extends RuleFlags {
  since?: string;
  editor?: boolean;
  anyway?: boolean;
  from?: string;
  json?: boolean;
}

const STDIN_WAIT_SECONDS = 3;

const STANDINGS = [
  ["keep", "turn down the suggestion to retire or widen a lesson", keepLesson],
  ["retire", "stop telling agents a lesson", retireLesson],
  ["restore", "bring a retired lesson back", restoreLesson],
] as const;

export function registerChanges(lessons: Command, context: Context): void {
  const { store, host } = context;
  const withFields = (name: string) =>
    withRuleFlags(lessons.command(name))
      .option("--since <date>", "the rule has been in force since then")
      .option("--json", "print the lesson as JSON");

  withFields("add")
    .description("add a lesson, given as JSON on stdin, by flags, or drafted --from your history")
    .option("--from <id>", "start from this prompt, failed call or theme, and find the others like it")
    .option("--anyway", "even if it seems to repeat a lesson")
    .action(async (flags: ChangeFlags) => {
      const since = sinceOf(flags, context);
      if (flags.from !== undefined) return report(await addFrom(flags.from, flags, since, context), flags, context);
      const piped = await pipedFields(Boolean(flags.problem && flags.solution), context);
      const fields = { ...piped, ...flaggedFields(flags, piped) };
      if (!piped && Object.keys(fields).length === 0) {
        throw new UsageError("no lesson was given.\nPipe it in as JSON, or give --problem, --solution and a trigger.");
      }
      if (!piped && flags.solution && flags.problem === undefined) {
        throw new UserError('the lesson was refused: problem is missing.\nSay what goes wrong with --problem "…".');
      }
      await report(
        acceptLesson(store, fields, { origin: "manual", since, anyway: flags.anyway }, host).lesson,
        flags,
        context,
      );
    });

  withFields("edit <id>")
    .description("change a lesson by flags, by JSON on stdin, or in $EDITOR")
    .option("--editor", "open it in $EDITOR, also without a terminal")
    .addHelpText("after", '\nA trigger flag can be repeated, and replaces the triggers of its kind. "" removes them.')
    .action(async (id: string, flags: ChangeFlags) => {
      const lesson = findLesson(readDecisions(store).lessons, id);
      const since = sinceOf(flags, context);
      const hasFlags = Boolean(since || flags.editor) || Object.keys(flaggedFields(flags)).length > 0;
      const piped = await pipedFields(hasFlags, context);
      const changes: Record<string, unknown> = {
        ...piped,
        ...flaggedFields(flags, { ...lesson, ...piped }),
      };
      if (changes.type === "check" && !changes.check && !lesson.check && existsSync(store.history)) {
        const { asCheck } = await import("../../backtest/checks/propose-check.ts");
        const { readFiltered } = await import("../read-filtered.ts");
        changes.check = (await readFiltered(context, {}, (history) => asCheck(history, lesson))).check;
      }
      if ((piped || hasFlags) && !flags.editor) editLesson(store, lesson.id, changes, host, since);
      else if (flags.editor || context.interactive) editByHand(lesson, changes, since, context);
      else throw new UsageError("no change was given.\nGive it by flags, as JSON on stdin, or with --editor.");
      await report(lesson.id, flags, context);
    });

  for (const [name, description, change] of STANDINGS) {
    lessons
      .command(`${name} <id>`)
      .description(description)
      .option("--json", "print the lesson as JSON")
      .action((id: string, flags: ChangeFlags) => report(change(store, id, host).lesson, flags, context));
  }
}

async function addFrom(id: string, flags: ChangeFlags, since: Date | undefined, context: Context): Promise<string> {
  const { rule, basis } = await (await import("./from.ts")).draftFromId(id, flags.solution, context);
  if (rule.solution === "") {
    throw new UserError(
      `that does not show what the agent should do instead.\nSay it with: toldyou lessons add --from ${id} --solution "…"`,
    );
  }
  const flagged = flaggedFields(flags, rule);
  // A trigger given by hand is meant to be used, which a lesson said at every start would not do.
  const fields = { ...rule, ...("triggers" in flagged && { type: "hint" }), ...flagged };
  const how = { origin: "mined", basis, since, anyway: flags.anyway, edited: flags.solution !== undefined } as const;
  return acceptLesson(context.store, fields, how, context.host).lesson;
}

function sinceOf({ since }: ChangeFlags, { host }: Context): Date | undefined {
  if (since === undefined) return undefined;
  const date = parseDate("--since", since, host.now());
  if (date > host.now()) throw new UsageError(`--since ${since} is in the future.\nGive the day that the rule began.`);
  return date;
}

/** Where the flags are enough, stdin may be a pipe that the caller never closes, so the wait for it has an end. */
async function pipedFields(flagsSuffice: boolean, { note }: Context): Promise<{ triggers?: unknown } | undefined> {
  const { stdin } = process;
  if (stdin.isTTY) return undefined;
  if (flagsSuffice) {
    const signal = AbortSignal.timeout(STDIN_WAIT_SECONDS * 1000);
    const isSilent = await once(stdin, "readable", { signal }).then(
      () => false,
      () => true,
    );
    if (isSilent) {
      stdin.destroy();
      note(`Nothing came on stdin in ${STDIN_WAIT_SECONDS} seconds, so only the flags were used.`);
      return undefined;
    }
  }
  const text = await readInput();
  return text.trim() ? parseFields(text, "the lesson on stdin") : undefined;
}

function editByHand(lesson: Lesson, changes: object, since: Date | undefined, { store, host }: Context): void {
  const text = `${JSON.stringify({ ...ruleOf(lesson), scope: scopeNames(lesson), ...changes, scopes: undefined }, null, 2)}\n`;
  const { file, saved } = editInEditor(store, `lesson-${lesson.id}.json`, text, host);
  try {
    editLesson(
      store,
      lesson.id,
      { opportunity: undefined, check: undefined, ...parseFields(saved, "the edited lesson") },
      host,
      since,
    );
  } catch (error) {
    if (saved !== text) throw new UserError(`${messageOf(error).split("\n")[0]}\nYour edit is kept in ${file}`);
    rmSync(file);
    throw error;
  }
  rmSync(file);
}

async function report(id: string, flags: ChangeFlags, context: Context): Promise<void> {
  const decisions = readDecisions(context.store);
  const step = lessonHistory(decisions, id).at(-1);
  if (!step) return;
  if (flags.json) context.printJson(withScopeNames(step.lesson));
  else context.print(renderStep(step));
  const { type } = step.lesson;
  warnAbout([step.lesson], decisions, context);
  const changed = (field: string) => step.diff.some(({ text }) => text.startsWith(`${field}: `));
  if (step.action === "edit" && changed("summary") && !changed("solution")) {
    context.note(`The rule itself is its solution, which still reads: ${oneLine(step.lesson.solution)}`);
  }
  if (!isFirm(step.lesson) || step.diff.length === 0) return;
  // Whoever makes a lesson that stops an agent is shown what it would have stopped.
  if (!existsSync(context.store.history)) return context.note(`There is no history to backtest this ${type} on yet.`);
  const { backtestById } = await import("../backtest/run.ts");
  const { renderBacktest } = await import("../backtest/render.ts");
  const shown = `\n${renderBacktest(await backtestById(id, {}, context), context.columns)}`;
  (flags.json ? context.note : context.print)(shown);
}
