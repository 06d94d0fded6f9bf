import { putOffCandidate } from "../../lessons/operations.ts";
import { basisOf } from "../../mining/candidate.ts";
import { oneLine } from "../../text/terminal-safe.ts";
import { chosenCandidates, idsOption } from "../chosen-candidates.ts";
import type { Register } from "../context.ts";

export const register: Register = (program, context) => {
  program
    .command("later")
    .description("put candidates off until they happen again")
    .addOption(idsOption())
    .option("--json", "print JSON")
    .action(async ({ ids, json }: { ids: string; json?: boolean }) => {
      const candidates = await chosenCandidates(context, ids);
      for (const candidate of candidates) putOffCandidate(context.store, basisOf(candidate), context.host);
      if (json) return context.printJson(candidates.map(({ id }) => ({ candidate: id })));
      const lines = candidates.map(({ id, summary }) => oneLine(`Put off ${id} until it happens again: ${summary}`));
      context.print(lines.join("\n"));
    });
};
