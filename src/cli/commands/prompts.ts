import chalk from "chalk";
import { Option } from "commander";
import { listPrompts, type Prompt } from "../../history/moments.ts";
import { readHistory } from "../../mining/current.ts";
import { day } from "../../text/day.ts";
import { fit } from "../../text/fit.ts";
import { plural } from "../../text/plural.ts";
import type { Register } from "../context.ts";
import { addFilterOptions, checkProject, type FilterOptions, parseFilter, parseLimit } from "../filters.ts";

const SHOWN_BY_DEFAULT = 40;
const SHORT_ID_CHARS = 8;

interface Options extends FilterOptions {
  verdict?: string;
  pushback?: boolean;
  repeat?: boolean;
  model?: string;
  limit?: number;
  json?: boolean;
}

export const register: Register = (program, context) => {
  addFilterOptions(program.command("prompts"))
    .description("list what you typed, with each prompt's verdict")
    .argument("[text]", "only prompts that contain this, in any case")
    .option("--pushback", "only corrections and failure reports")
    .option("--repeat", "only pushback that you had given before")
    .addOption(new Option("--verdict <verdict>", "only this verdict").choices(["correction", "failure", "none"]))
    .option("--model <model>", "only prompts to this model")
    .option("--limit <n>", "only the latest n", parseLimit)
    .option("--json", "print JSON")
    .action(async (text: string | undefined, options: Options) => {
      const filter = parseFilter(options, context.host.now());
      const all = await readHistory(
        context.store,
        async (history) => {
          await checkProject(history, filter);
          return listPrompts(history, filter, text);
        },
        { onWait: context.note },
      );
      const prompts = all.filter((prompt) => isWanted(prompt, options));
      const shown = prompts.slice(-(options.limit ?? (options.json ? Number.POSITIVE_INFINITY : SHOWN_BY_DEFAULT)));
      if (options.json) return context.printJson(shown);
      if (shown.length === 0) return context.print("No prompt matches.");
      context.print(shown.map((prompt) => promptLine(prompt, context.columns)).join("\n"));
      const more = prompts.length > shown.length ? ` The latest ${shown.length} are shown; --limit shows more.` : "";
      context.print(chalk.dim(`\n${plural(prompts.length, "prompt")}.${more}\nOpen one with: toldyou show ID`));
    });
};

function isWanted({ verdict, repeat, model }: Prompt, options: Options): boolean {
  if ((options.pushback && verdict === "none") || (options.repeat && !repeat)) return false;
  return verdict === (options.verdict ?? verdict) && model === (options.model ?? model);
}

function promptLine({ id, at, verdict, repeat, text }: Prompt, columns: number): string {
  const start = `${id.slice(0, SHORT_ID_CHARS)}  ${day(at)}  `;
  const label = (verdict === "none" ? "" : `${verdict}${repeat ? "+" : ""}`).padEnd(12);
  return chalk.dim(start) + chalk.yellow(label) + fit(text, columns - start.length - label.length);
}
