import { UserError } from "../text/user-error.ts";
import { idsOf, type Lesson } from "./lesson.ts";
import { TEAM_FILE } from "./team-path.ts";

/** The lesson whose id starts with `prefix`, if there is one. A prefix of several is an error. */
export function lookUpLesson(lessons: Lesson[], prefix: string): Lesson | undefined {
  const found = prefix ? lessons.filter((one) => idsOf(one).some((id) => id.startsWith(prefix.toLowerCase()))) : [];
  if (found.length > 1)
    throw new UserError(`${found.length} lessons have an id that starts with ${prefix}.\nGive more of it.`);
  return found[0];
}

export function findLesson(lessons: Lesson[], prefix: string): Lesson {
  const lesson = lookUpLesson(lessons, prefix);
  if (!lesson)
    throw new UserError(
      `no lesson has the id ${prefix}.\nSee the ids with: toldyou lessons list --all. A team's lesson is changed in ${TEAM_FILE}.`,
    );
  return lesson;
}
