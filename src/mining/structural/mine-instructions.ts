import type { History } from "../../history/history.ts";
import type { Finding } from "../draft.ts";
import { writeFinding } from "../findings.ts";
import { readClauses } from "./clauses.ts";
import { findKeptTyping } from "./find-kept-typing.ts";
import { KEPT_TYPING } from "./kept-typing.ts";
import { asks } from "./language/mood.ts";
import type { Said } from "./said.ts";
import { templateFinder } from "./templates.ts";

export async function mineInstructions(history: History): Promise<Finding> {
  const prompts = readClauses(await history.query<Said>("instructions/prompts"));
  const isTemplate = templateFinder(prompts);
  const clauses = prompts.filter((prompt) => !isTemplate(prompt)).flat();
  await writeFinding(
    history,
    KEPT_TYPING,
    findKeptTyping(
      [],
      clauses.filter(({ mood }) => asks(mood)),
    ),
  );
  return { drafts: [], dropped: [] };
}
