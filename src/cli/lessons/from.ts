import { lessonFrom } from "../../effect/lesson-from.ts";
import { readThemes } from "../../mining/themes/themes.ts";
import { UserError } from "../../text/user-error.ts";
import type { Context } from "../context.ts";
import { readFiltered } from "../read-filtered.ts";

/** Drafts a lesson from the prompt, failed call or theme whose id starts so. */
export function draftFromId(id: string, solution: string | undefined, context: Context) {
  return readFiltered(context, {}, async (history) => {
    const matches =
      id === "" ? [] : await history.query<{ type: string; id: string }>("show/matches", { id: id.toLowerCase() });
    const themes = (await readThemes(history)).filter((theme) => id !== "" && theme.id.startsWith(id.toLowerCase()));
    const [start, other] = [
      ...matches.filter(({ type }) => type === "moment").map((moment) => ({ ids: [moment.id] })),
      ...themes.map((theme) => ({ ids: theme.prompts, theme: theme.id })),
    ];
    if (other) throw new UserError(`several ids start with ${id}.\nType more of it.`);
    if (!start)
      throw new UserError(
        `no prompt, call or theme has the id ${id}.\nSee the ids with: toldyou prompts, or toldyou audit`,
      );
    return lessonFrom(history, { ...start, solution });
  });
}
