import type { Store } from "../home/home.ts";
import { readDecisions } from "../lessons/journal.ts";
import { shownId } from "../lessons/lesson.ts";
import { UserError } from "../text/user-error.ts";

/** For an id that names no waiting candidate: throws what became of it, if the person decided on it before. */
export function refuseIfDecided(store: Store, id: string): void {
  const { lessons, hidden } = readDecisions(store);
  const lesson = lessons.find(({ bases }) => bases.some(({ candidate }) => candidate === id));
  if (lesson) throw new UserError(`candidate ${id} is a lesson now.\nSee it with: toldyou show ${shownId(lesson)}`);
  const basis = hidden.find(({ candidate }) => candidate === id);
  if (basis)
    throw new UserError(
      `candidate ${id} is ${basis.kind === "command" ? "saved or " : ""}hidden.\nList the waiting ones with: toldyou candidates`,
    );
}
