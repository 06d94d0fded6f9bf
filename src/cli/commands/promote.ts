import { Option } from "commander";
import { partition } from "es-toolkit";
import { asCheck } from "../../backtest/checks/propose-check.ts";
import { readDecisions } from "../../lessons/journal.ts";
import { isFirm, LESSON_TYPES, type LessonType, shownId } from "../../lessons/lesson.ts";
import { RefusedError } from "../../lessons/operations.ts";
import type { Candidate } from "../../mining/candidate.ts";
import { promoteCandidate } from "../../queue/promote.ts";
import { type CommandFile, saveCommand } from "../../queue/save-command.ts";
import { isRuleId } from "../../rules/rule-audit.ts";
import { oneLine } from "../../text/terminal-safe.ts";
import { UsageError, UserError } from "../../text/user-error.ts";
import { renderBacktest } from "../backtest/render.ts";
import { backtestById } from "../backtest/run.ts";
import { chosenCandidates, idsOption } from "../chosen-candidates.ts";
import { answerTo } from "../confirm.ts";
import type { Context, Register } from "../context.ts";
import { warnAbout } from "../lessons/warnings.ts";
import { readFiltered } from "../read-filtered.ts";
import { promoteRule, readRules } from "../rules/run.ts";

interface PromoteFlags {
  ids: string;
  fix?: string;
  name?: string;
  type?: LessonType;
  json?: boolean;
}

export const register: Register = (program, context) => {
  program
    .command("promote")
    .description("accept candidates or written rules as they are drafted, or save a command")
    .addOption(idsOption())
    .option("--fix <text>", "what the agent should do instead: the solution of one candidate")
    .option("--name <name>", "the name to save one command under")
    .addOption(new Option("--type <type>", "the type of lesson that it becomes").choices(LESSON_TYPES))
    .option("--json", "print JSON")
    .action(async ({ ids, fix: given, name, type, json }: PromoteFlags) => {
      const [ruleIds, others] = partition(ids.split(/[,\s]+/).filter(Boolean), isRuleId);
      const rules = ruleIds.length > 0 ? new Set((await readRules(context, ruleIds)).found) : [];
      const candidates =
        others.length > 0 || ruleIds.length === 0 ? await chosenCandidates(context, others.join()) : [];
      if (given !== undefined && (candidates.length > 1 || ruleIds.length > 0)) {
        throw new UsageError("--fix is the solution of one candidate.\nGive --ids a single id.");
      }
      if (name !== undefined && (candidates.length !== 1 || !candidates[0]?.command)) {
        throw new UsageError("--name is the name of one command.\nList them with: toldyou candidates --kind command");
      }
      if (given !== undefined && candidates[0]?.command) {
        throw new UsageError("--fix is not for a command.\nSave it, then edit its file.");
      }
      const promoted: ({ candidate: string } & ({ lesson: string } | { files: CommandFile[] }))[] = [];
      const refused: string[] = [];
      const unfixed: string[] = [];
      for (const candidate of candidates) {
        if (candidate.command) {
          const command = { ...candidate.command, name: name ?? candidate.command.name };
          const files = saveCommand(context.store, candidate, command, context.host);
          promoted.push({ candidate: candidate.id, files });
          const lines = files.map(({ agent, usage, file }) => oneLine(`Saved ${usage} for ${agent}: ${file}`));
          if (!json) context.print(lines.join("\n"));
          continue;
        }
        const fix = given ?? (candidate.needsFix && !json ? await askedFix(candidate) : undefined);
        if (candidate.needsFix && fix === undefined) {
          unfixed.push(candidate.id);
          continue;
        }
        try {
          const typed =
            type === "check" ? await withCheck(context, candidate) : { ...candidate, type: type ?? candidate.type };
          const lesson = promoteCandidate(context.store, typed, context.host, fix);
          promoted.push({ candidate: candidate.id, lesson });
          const summary = fix ?? candidate.summary;
          if (!json) context.print(oneLine(`Lesson ${shownId({ id: lesson })} (${typed.type}): ${summary}`));
          if (isFirm(typed)) {
            const tried = renderBacktest(await backtestById(lesson, {}, context), context.columns);
            (json ? context.note : context.print)(`\n${tried}`);
          }
        } catch (error) {
          if (!(error instanceof RefusedError)) throw error;
          refused.push(`${candidate.id} was refused: ${error.refusal.reasons.join("; ")}.`);
        }
      }
      for (const rule of rules) {
        try {
          promoted.push({ candidate: rule.id, lesson: await promoteRule(context, rule, { type, json }) });
        } catch (error) {
          if (!(error instanceof RefusedError)) throw error;
          refused.push(`${rule.id} was refused: ${error.refusal.reasons.join("; ")}.`);
        }
      }
      if (json) context.printJson(promoted);
      const decisions = readDecisions(context.store);
      const added = decisions.lessons.filter(({ id }) => promoted.some((one) => "lesson" in one && one.lesson === id));
      warnAbout(added, decisions, context);
      const causes = [...refused, ...unfixed.map((id) => `${id} needs a fix from you: none was seen.`)];
      const remedy =
        unfixed.length > 0
          ? `Say what to do instead: toldyou promote --ids ${unfixed[0]} --fix "…"`
          : `Edit${candidates.length > 0 ? " or merge it" : " it on the Rules tab"} in: toldyou review`;
      if (causes.length > 0) throw new UserError(`${causes.join(" ")}\n${remedy}`);
    });
};

async function withCheck(context: Context, candidate: Candidate): Promise<Candidate> {
  const { type, check } = await readFiltered(context, {}, (history) => asCheck(history, candidate));
  return { ...candidate, type, check };
}

async function askedFix({ problem }: Candidate): Promise<string | undefined> {
  if (!process.stdin.isTTY) return undefined;
  return (await answerTo(`${oneLine(problem)}\nNo fix was seen. What should the agent do instead?`)) || undefined;
}
