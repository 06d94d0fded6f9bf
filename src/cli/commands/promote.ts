import { shownId } from "../../lessons/lesson.ts";
import { RefusedError } from "../../lessons/operations.ts";
import type { Candidate } from "../../mining/candidate.ts";
import { promoteCandidate } from "../../queue/promote.ts";
import { oneLine } from "../../text/terminal-safe.ts";
import { UsageError, UserError } from "../../text/user-error.ts";
import { chosenCandidates, idsOption } from "../chosen-candidates.ts";
import { answerTo } from "../confirm.ts";
import type { Register } from "../context.ts";

export const register: Register = (program, context) => {
  program
    .command("promote")
    .description("accept candidates as lessons, as they are drafted")
    .addOption(idsOption())
    .option("--fix <text>", "what the agent should do instead: the solution of one candidate")
    .option("--json", "print JSON")
    .action(async ({ ids, fix: given, json }: { ids: string; fix?: string; json?: boolean }) => {
      const candidates = await chosenCandidates(context, ids);
      if (given !== undefined && candidates.length > 1) {
        throw new UsageError("--fix is the solution of one candidate.\nGive --ids a single id.");
      }
      const promoted: { candidate: string; lesson: string }[] = [];
      const refused: string[] = [];
      const unfixed: string[] = [];
      for (const candidate of candidates) {
        const fix = given ?? (candidate.needsFix && !json ? await askedFix(candidate) : undefined);
        if (candidate.needsFix && fix === undefined) {
          unfixed.push(candidate.id);
          continue;
        }
        try {
          const lesson = promoteCandidate(context.store, candidate, context.host, fix);
          promoted.push({ candidate: candidate.id, lesson });
          const summary = fix ?? candidate.summary;
          if (!json) context.print(oneLine(`Lesson ${shownId({ id: lesson })} (${candidate.type}): ${summary}`));
        } catch (error) {
          if (!(error instanceof RefusedError)) throw error;
          refused.push(`${candidate.id} was refused: ${error.refusal.reasons.join("; ")}.`);
        }
      }
      if (json) context.printJson(promoted);
      const causes = [...refused, ...unfixed.map((id) => `${id} needs a fix from you: none was seen.`)];
      const remedy =
        unfixed.length > 0
          ? `Say what to do instead: toldyou promote --ids ${unfixed[0]} --fix "…"`
          : "Edit or merge it in: toldyou review";
      if (causes.length > 0) throw new UserError(`${causes.join(" ")}\n${remedy}`);
    });
};

async function askedFix({ problem }: Candidate): Promise<string | undefined> {
  if (!process.stdin.isTTY) return undefined;
  return (await answerTo(`${oneLine(problem)}\nNo fix was seen. What should the agent do instead?`)) || undefined;
}
