import { Option } from "commander";
import { UsageError } from "../../text/user-error.ts";
import { addPhrase } from "../audit/phrase-option.ts";
import { type AuditFlags, FORMATS, printAudit } from "../audit/print-audit.ts";
import type { Register } from "../context.ts";
import { addFilterOptions, parseLimit } from "../filters.ts";

const REPORT_FLAGS = ["phrase", "skill", "split", "per", "format", "out", "all"];

export const register: Register = (program, context) => {
  addFilterOptions(program.command("audit"))
    .description("show what you correct, whether it is getting better, and what to do")
    .option("--phrase <text>", "count these whole words too (repeatable)", addPhrase)
    .option("--skill <name>", "count how often a --phrase came without this skill loading")
    .option("--split <date>", "compare each rate before and after this day")
    .option("--per <regex>", "count against matching commands instead of prompts")
    .option("--all", "show every row")
    .addOption(new Option("--format <format>", "by default text, or what --out ends in").choices(FORMATS))
    .addOption(new Option("--json", "the same as --format json").conflicts("format"))
    .option("--out <file>", "write to this file")
    .option("--excerpts", "in an HTML report, list the prompts behind every figure")
    .option("--no-excerpts", "in an HTML report, quote no sentences under the findings")
    .addOption(
      new Option("--list <what>", "list the moments behind a figure: rejected, blocked, skills:NAME, …").conflicts(
        REPORT_FLAGS,
      ),
    )
    .option("--limit <n>", "with --list, only the latest n", parseLimit)
    .action(async (flags: AuditFlags & { list?: string; limit?: number }) => {
      if (flags.list === undefined && flags.limit)
        throw new UsageError("--limit needs --list.\nAdd it, or leave --limit out.");
      if (flags.list === undefined) return printAudit(context, flags);
      const { listMoments } = await import("../audit/list-moments.ts");
      return listMoments(context, flags.list, flags);
    });
};
