import { Argument } from "commander";
import type { Verdict } from "../../history/moments.ts";
import type { Relabel } from "../../lessons/journal.ts";
import { readHistory } from "../../scan/derive/current.ts";
import { findPrompt, relabel } from "../../signals/pushback/relabel.ts";
import { fit } from "../../text/fit.ts";
import type { Register } from "../context.ts";

interface Options {
  repeat?: boolean;
  json?: boolean;
}

export const register: Register = (program, context) => {
  program
    .command("relabel")
    .description("give a prompt your own verdict, which always wins over the detector's")
    .argument("<id>", "the prompt's id, or the start of it")
    .addArgument(new Argument("<verdict>", "what the prompt was").choices(["correction", "failure", "none"]))
    .option("--repeat", "you had given this pushback before")
    .option("--json", "print JSON")
    .action(async (prefix: string, verdict: Verdict, { repeat = false, json }: Options) => {
      const { store, host, note } = context;
      const { id, text, ...was } = await readHistory(store, (history) => findPrompt(history, prefix), { onWait: note });
      relabel(store, id, { verdict, repeat }, host.now());
      if (json) return context.printJson({ id, verdict, repeat, was });
      context.print(`${fit(text, context.columns)}\nVerdict: ${named({ verdict, repeat })} (was ${named(was)}).`);
    });
};

function named({ verdict, repeat }: Relabel): string {
  return repeat ? `repeated ${verdict}` : verdict;
}
