import { lookUpLesson } from "../../lessons/find-lesson.ts";
import { isRuleId } from "../../rules/rule-audit.ts";
import { readWithTeams } from "../../team/with-team.ts";
import { UserError } from "../../text/user-error.ts";
import { renderBacktest } from "../backtest/render.ts";
import { backtestById } from "../backtest/run.ts";
import type { Register } from "../context.ts";
import { renderEffect, renderEffects } from "../effect/render.ts";
import { readEffects } from "../effect/run.ts";
import { addFilterOptions, type FilterOptions, parseFilter } from "../filters.ts";

const NOTHING_TO_MEASURE =
  "Nothing to measure yet: no lessons, and no written rule that you had to repeat.\nAccept a candidate with `toldyou review`, or date a rule of your own with `toldyou lessons add --since`.";

export const register: Register = (program, context) => {
  addFilterOptions(program.command("effect"))
    .description("show whether your lessons and written rules worked")
    .argument("[id]", "one lesson or written rule")
    .option("--json", "print JSON")
    .addHelpText(
      "after",
      "\nTo change what counts as a chance to break a lesson: toldyou lessons edit ID --opportunity command:REGEX",
    )
    .action(async (id: string | undefined, flags: FilterOptions & { json?: boolean }) => {
      const filter = parseFilter(flags, context.host.now());
      const lesson = lookUpLesson(readWithTeams(context.store, context.host).lessons, id ?? "");
      const effects = await readEffects(context, filter, lesson && [lesson]);
      if (id === undefined) {
        if (flags.json) context.printJson(effects);
        else context.print(effects.length > 0 ? renderEffects(effects, context.columns) : NOTHING_TO_MEASURE);
        return;
      }
      const [effect, other] = effects.filter((one) => one.id.startsWith(id.toLowerCase()));
      // A rule that the person never had to say again has only its calls to show.
      if (!effect && isRuleId(id)) return (await import("../rules/run.ts")).showRule(context, id, flags.json, filter);
      if (!effect || other)
        throw new UserError(`no one lesson or written rule has the id ${id}.\nList them with: toldyou effect`);
      if (flags.json) return context.printJson(effect);
      context.print(renderEffect(effect, context.columns));
      if (effect.source === "lesson" && effect.offer?.action === "escalate") {
        const tried = await backtestById(effect.id, { filter, type: effect.offer.to }, context);
        context.print(`\n${renderBacktest(tried, context.columns)}`);
      }
    });
};
