import { shownId } from "../../lessons/lesson.ts";
import { RefusedError } from "../../lessons/operations.ts";
import { promoteCandidate } from "../../queue/promote.ts";
import { oneLine } from "../../text/terminal-safe.ts";
import { UserError } from "../../text/user-error.ts";
import { chosenCandidates, idsOption } from "../chosen-candidates.ts";
import type { Register } from "../context.ts";

export const register: Register = (program, context) => {
  program
    .command("promote")
    .description("accept candidates as lessons, as they are drafted")
    .addOption(idsOption())
    .option("--json", "print JSON")
    .action(async ({ ids, json }: { ids: string; json?: boolean }) => {
      const promoted: { candidate: string; lesson: string }[] = [];
      const refused: string[] = [];
      for (const candidate of await chosenCandidates(context, ids)) {
        try {
          const lesson = promoteCandidate(context.store, candidate, context.host);
          promoted.push({ candidate: candidate.id, lesson });
          if (!json)
            context.print(oneLine(`Lesson ${shownId({ id: lesson })} (${candidate.type}): ${candidate.summary}`));
        } catch (error) {
          if (!(error instanceof RefusedError)) throw error;
          refused.push(`${candidate.id} was refused: ${error.refusal.reasons.join("; ")}.`);
        }
      }
      if (json) context.printJson(promoted);
      if (refused.length > 0) throw new UserError(`${refused.join(" ")}\nEdit or merge it in: toldyou review`);
    });
};
