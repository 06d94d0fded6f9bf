import { statSync } from "node:fs";
import { resolve } from "node:path";
import { type Command, Option } from "commander";
import { record } from "../../lessons/journal.ts";
import type { Triggers } from "../../lessons/lesson.ts";
import { parseOpportunity } from "../../lessons/opportunity-text.ts";
import type { RuleTest } from "../../lessons/rule-test.ts";
import { usualTriggers } from "../../lessons/trigger-forms.ts";
import { auditRules } from "../../rules/audit-rules.ts";
import { STATUSES, type Status } from "../../rules/rule-audit.ts";
import { testFaults } from "../../rules/tests/choose-test.ts";
import { oneLine } from "../../text/terminal-safe.ts";
import { UsageError, UserError } from "../../text/user-error.ts";
import type { Context, Register } from "../context.ts";
import { addFilterOptions, type FilterOptions, parseFilter } from "../filters.ts";
import { readFiltered } from "../read-filtered.ts";
import { printDiff } from "../rules/print-diff.ts";
import { renderRules } from "../rules/render.ts";
import { readRules, ruleJson, showRule } from "../rules/run.ts";

const NO_RULES =
  "No instruction file was found, here or where your sessions ran.\nTo try one against the whole history: toldyou rules --file PATH";

interface ListFlags extends FilterOptions {
  file?: string[];
  status?: Status;
  allTime?: boolean;
  diff?: boolean;
  json?: boolean;
}

interface TestFlags {
  forbids?: string[];
  keeps?: string[];
  first?: string[];
  none?: boolean;
  auto?: boolean;
}

const collect = (value: string, earlier: string[] = []) => [...earlier, value];

export const register: Register = (program, context) => {
  const rules = addFilterOptions(program.command("rules"))
    .description("show which rules of your CLAUDE.md, AGENTS.md and the like are kept")
    .option("--file <path>", "only this instruction file", collect)
    .addOption(new Option("--status <status>", "only these rules").choices(STATUSES))
    .option("--all-time", "also count from before each rule was written")
    .option("--diff", "print a patch that drops the dead and doubled rules")
    .option("--json", "print JSON")
    .action((flags: ListFlags) => list(context, flags));

  rules
    .command("test <id>")
    .description("correct how a rule is tested")
    .option("--forbids <what>", "the calls that break it: command:REGEX, path:GLOB or tool:NAME", collect)
    .option("--keeps <what>", "the calls that follow it", collect)
    .option("--first <what>", "a forbidden call is fine once this has run", collect)
    .addOption(new Option("--none", "no call can show it").conflicts(["forbids", "keeps", "first", "auto"]))
    .addOption(new Option("--auto", "derive the test from the rule again").conflicts(["forbids", "keeps", "first"]))
    .option("--json", "print the rule as JSON")
    .action((id: string, flags: TestFlags, command: Command) =>
      correct(context, id, flags, command.optsWithGlobals().json),
    );
};

async function list(context: Context, flags: ListFlags): Promise<void> {
  const { host, store } = context;
  const filter = parseFilter(flags, host.now());
  if (flags.diff && (filter.since || filter.until || filter.agent || filter.model)) {
    throw new UsageError(
      "a rule is not dead for being unused in a part of the history.\nGive --diff without --since, --until, --agent and --model.",
    );
  }
  const files = flags.file?.map((name) => resolve(host.cwd, name));
  const missing = files?.find((file) => !statSync(file, { throwIfNoEntry: false })?.isFile());
  if (missing) throw new UserError(`there is no file ${missing}.\nCheck the path.`);
  const { rules, unreadable } = await readFiltered(context, filter, (history) =>
    auditRules(history, store, host, { filter, files, here: true, allTime: flags.allTime }),
  );
  for (const { file, fault } of unreadable) context.note(oneLine(`Warning: ${file} was not read: ${fault}.`));
  const listed = rules.filter(({ status }) => status === (flags.status ?? status));
  if (flags.diff) printDiff(listed, context, flags.json);
  else if (flags.json) context.printJson(listed.map(ruleJson));
  else if (listed.length > 0) context.print(renderRules(listed, rules, context.columns, host.userHome));
  else context.print(rules.length > 0 ? `No rule is ${flags.status}.` : files ? "That file holds no rule." : NO_RULES);
}

async function correct(context: Context, id: string, flags: TestFlags, json?: boolean): Promise<void> {
  const { none, auto } = flags;
  const [forbids, keeps, first] = [flags.forbids, flags.keeps, flags.first].map(
    (parts) => parts && callTriggers(parts),
  );
  if (!(none || auto || forbids || keeps || first)) {
    throw new UsageError("no test was given.\nGive --forbids, --keeps or --first, or else --none or --auto.");
  }
  for (const { id: ruleId, test: current, draft } of (await readRules(context, [id])).found) {
    // New forbidden calls replace all that was guessed about the old ones.
    const { by: _, ...kept } = current ?? { by: "", forbids: {}, keeps: {} };
    const base: RuleTest = none ? { forbids: {}, keeps: {} } : forbids ? { forbids, keeps: kept.keeps } : kept;
    const test = { ...base, ...(keeps && { keeps }), ...(first && { first }) };
    if (!none && !auto && Object.keys(test.forbids).length === 0) {
      throw new UsageError("a test must say what breaks the rule.\nGive --forbids too.");
    }
    const [fault] = testFaults(test);
    if (fault) throw new UsageError(`the test was refused: ${fault}.\nCorrect it and try again.`);
    record(
      context.store,
      { action: "test", written: ruleId, test: auto ? null : test, scopes: draft.scopes },
      context.host.now(),
    );
    await showRule(context, ruleId, json);
  }
}

function callTriggers(parts: string[]): Triggers {
  const wrong = parts.find((part) => !/^(?:command|path|tool):\s*\S/.test(part));
  if (wrong !== undefined) throw new UsageError(`cannot read "${wrong}".\nGive command:REGEX, path:GLOB or tool:NAME.`);
  return usualTriggers(parseOpportunity(parts) ?? {});
}
