import { hideCandidate } from "../../lessons/operations.ts";
import { basisOf } from "../../mining/candidate.ts";
import { oneLine } from "../../text/terminal-safe.ts";
import { chosenCandidates, idsOption } from "../chosen-candidates.ts";
import type { Register } from "../context.ts";

export const register: Register = (program, context) => {
  program
    .command("hide")
    .description("take candidates out of the queue, for good")
    .addOption(idsOption())
    .option("--json", "print JSON")
    .action(async ({ ids, json }: { ids: string; json?: boolean }) => {
      const candidates = await chosenCandidates(context, ids);
      for (const candidate of candidates) hideCandidate(context.store, basisOf(candidate), context.host);
      if (json) context.printJson(candidates.map(({ id }) => ({ candidate: id })));
      else context.print(candidates.map(({ id, summary }) => oneLine(`Hid ${id}: ${summary}`)).join("\n"));
    });
};
