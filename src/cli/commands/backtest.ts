import { Option } from "commander";
import { backtestGuard, parseGuardName } from "../../backtest/guards/backtest-guard.ts";
import { renderGuardBacktest } from "../../backtest/guards/render.ts";
import { readConfig } from "../../home/config.ts";
import { LESSON_TYPES, type LessonType } from "../../lessons/lesson.ts";
import { UsageError } from "../../text/user-error.ts";
import { renderBacktest } from "../backtest/render.ts";
import { backtestById, backtestPattern } from "../backtest/run.ts";
import type { Register } from "../context.ts";
import { addFilterOptions, type FilterOptions, parseFilter, parseLimit } from "../filters.ts";
import { readFiltered } from "../read-filtered.ts";

interface BacktestFlags extends FilterOptions {
  command?: string;
  guard?: string;
  type?: LessonType;
  limit?: number;
  json?: boolean;
}

export const register: Register = (program, context) => {
  addFilterOptions(program.command("backtest"))
    .description("replay a lesson, candidate, pattern or guard over the history")
    .argument("[id]", "a lesson or a candidate")
    .option("--command <regex>", "a command pattern")
    .option("--guard <name>", "a built-in guard")
    .addOption(new Option("--type <type>", "try it as another type").choices(LESSON_TYPES).conflicts("guard"))
    .option("--limit <count>", "how many examples", parseLimit)
    .option("--json", "print JSON")
    .action(async (id: string | undefined, flags: BacktestFlags) => {
      const { command, guard, type, limit, json } = flags;
      if ([id, command, guard].filter((given) => given !== undefined).length !== 1) {
        throw new UsageError("say what to backtest.\nGive one of: an id, --command REGEX, --guard NAME.");
      }
      const filter = parseFilter(flags, context.host.now());
      if (guard !== undefined) {
        const [name, settings] = [parseGuardName(guard), readConfig(context.store).guards];
        const result = await readFiltered(context, filter, (history) => backtestGuard(history, name, settings, filter));
        if (json) context.printJson({ ...result, hits: result.hits.slice(0, limit) });
        else context.print(renderGuardBacktest(result, context.columns, limit));
        return;
      }
      const trial = { filter, type, examples: limit ?? (json ? Number.POSITIVE_INFINITY : undefined) };
      const tried = await (id === undefined
        ? backtestPattern(command ?? "", trial, context)
        : backtestById(id, trial, context));
      if (json) context.printJson(tried);
      else context.print(renderBacktest(tried, context.columns));
    });
};
