import { Option } from "commander";
import { listedPrompt } from "../../audit/list-figure.ts";
import { selectPrompts } from "../../audit/select-prompts.ts";
import { type PromptSelector, promptsIn } from "../../audit/selector.ts";
import { listPrompts } from "../../history/moments.ts";
import { addPhrase } from "../audit/phrase-option.ts";
import { type ListFlags, printList } from "../audit/print-list.ts";
import type { Register } from "../context.ts";
import { addFilterOptions, parseFilter, parseLimit } from "../filters.ts";
import { readFiltered } from "../read-filtered.ts";

type Flags = Omit<PromptSelector, "list" | "phrases"> & ListFlags & { phrase?: string[] };

export const register: Register = (program, context) => {
  addFilterOptions(program.command("prompts"))
    .description("list what you typed, with each prompt's verdict")
    .argument("[text]", "only prompts that contain this, in any case")
    .option("--pushback", "only corrections and failure reports")
    .option("--repeat", "only pushback that you had given before")
    .addOption(new Option("--verdict <verdict>", "only this verdict").choices(["correction", "failure", "none"]))
    .option("--phrase <text>", "only these whole words, outside logs and code (repeatable)", addPhrase)
    .option("--request <id>", "only one thing that you keep typing, by its id in the audit, or `any`")
    .option("--theme <id>", "only one theme, by its id in the audit, or `none`")
    .option("--offline", "go by the offline verdicts, also where a deep scan gave others")
    .option("--with-replies", "leave out prompts whose transcript is gone, known only from an agent's list")
    .option("--without-skill <name>", "only prompts that were handled without this skill")
    .option("--limit <n>", "only the latest n", parseLimit)
    .option("--json", "print JSON")
    .action(async (text: string | undefined, flags: Flags) => {
      const filter = parseFilter(flags, context.host.now());
      const selector = promptsIn({}, { ...flags, ...filter, phrases: flags.phrase });
      const prompts = await readFiltered(context, filter, async (history) =>
        selectPrompts(history, await listPrompts(history, filter, text), selector),
      );
      printList(context, prompts, listedPrompt, "prompt", flags);
    });
};
