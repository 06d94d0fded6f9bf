import { existsSync } from "node:fs";
import type { History } from "../../history/history.ts";
import { lookUpLesson } from "../../lessons/find-lesson.ts";
import { withScopeNames } from "../../lessons/scope.ts";
import { readQueue } from "../../queue/queue.ts";
import { isRuleId } from "../../rules/rule-audit.ts";
import { readHistory } from "../../scan/derive/current.ts";
import { thisProgram } from "../../setup/hooks/this-program.ts";
import { reachFinder } from "../../setup/lesson-reach.ts";
import { readWithTeams } from "../../team/with-team.ts";
import { UserError } from "../../text/user-error.ts";
import type { Context, Register } from "../context.ts";
import { refuseIfDecided } from "../decided-candidate.ts";
import { renderLesson } from "../lessons/render.ts";
import { showCandidate } from "../show/candidate.ts";
import { showMoment } from "../show/moment.ts";
import { showFamily, showSession } from "../show/sessions.ts";
import type { Shown } from "../show/shown.ts";

const SHOW = { moment: showMoment, session: showSession, family: showFamily };

interface Match {
  id: string;
  show(): Promise<Shown>;
}

export const register: Register = (program, context) => {
  program
    .command("show")
    .description("show a moment, session, conversation, candidate, lesson or written rule")
    .argument("<id>", "its id, or the start of it")
    .option("--json", "print JSON")
    .action(async (id: string, { json }: { json?: boolean }) => {
      if (isRuleId(id)) return (await import("../rules/run.ts")).showRule(context, id, json);
      const { store, note } = context;
      const lessons = lessonMatches(context, id);
      const shown = existsSync(store.history)
        ? await readHistory(
            store,
            async (history) => only(context, id, [...lessons, ...(await historyMatches(context, history, id))]).show(),
            { onWait: note },
          )
        : await only(context, id, lessons).show();
      if (json) context.printJson(shown.json);
      else context.print(shown.lines.join("\n"));
    });
};

function lessonMatches({ host, store, columns }: Context, id: string): Match[] {
  const decisions = readWithTeams(store, host);
  const lesson = lookUpLesson(decisions.lessons, id);
  if (!lesson) return [];
  const reach = reachFinder({ host, store, program: thisProgram() }, decisions)(lesson);
  return [
    {
      id: lesson.id,
      show: async () => ({
        json: { is: "lesson", ...withScopeNames(lesson), reach },
        lines: [renderLesson(lesson, reach, columns)],
      }),
    },
  ];
}

async function historyMatches({ store, columns }: Context, history: History, id: string): Promise<Match[]> {
  const stored = await history.query<{ type: keyof typeof SHOW; id: string }>("show/matches", { id });
  const queue = await readQueue(history, store);
  const candidates = [...queue.candidates, ...queue.commands].filter((candidate) => candidate.id.startsWith(id));
  return [
    ...stored.map((match) => ({ id: match.id, show: () => SHOW[match.type](history, match.id, columns) })),
    ...candidates.map((candidate) => ({ id: candidate.id, show: () => showCandidate(history, candidate, columns) })),
  ];
}

function only({ store }: Context, id: string, matches: Match[]): Match {
  const match = matches.find((one) => one.id === id) ?? (matches.length === 1 ? matches[0] : undefined);
  if (match) return match;
  if (matches.length > 1) throw new UserError(`several ids start with "${id}".\nType more of it.`);
  refuseIfDecided(store, id);
  throw new UserError(`nothing has the id ${id}.\nIds are listed by: toldyou prompts, candidates, rules, lessons list`);
}
