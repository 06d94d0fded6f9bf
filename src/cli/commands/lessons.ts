import { Option } from "commander";
import { AGENT_NAMES } from "../../agents/agents.ts";
import { findLesson } from "../../lessons/find-lesson.ts";
import { readDecisions } from "../../lessons/journal.ts";
import { mayApply } from "../../lessons/lesson.ts";
import { withScopeNames } from "../../lessons/scope.ts";
import { lessonHistory } from "../../lessons/versions.ts";
import { thisProgram } from "../../setup/hooks/this-program.ts";
import { reachFinder } from "../../setup/lesson-reach.ts";
import { idleLessons, readWithTeams } from "../../team/with-team.ts";
import { oneLine } from "../../text/terminal-safe.ts";
import type { Register } from "../context.ts";
import { registerChanges } from "../lessons/change.ts";
import { registerImport } from "../lessons/import.ts";
import { renderIdleTeamLessons, renderLessonList, renderStep } from "../lessons/render.ts";
import { registerSharing } from "../lessons/share.ts";
import { registerTrust } from "../lessons/trust.ts";

interface ListFlags {
  all?: boolean;
  project?: string;
  agent?: string;
  json?: boolean;
}

export const register: Register = (program, context) => {
  const lessons = program.command("lessons").description("list, change and share your lessons");

  lessons
    .command("list", { isDefault: true })
    .description("list the lessons, and how each reaches your agents")
    .option("--all", "retired ones too")
    .option("--project <id>", "only those that can apply in this project")
    .addOption(new Option("--agent <agent>", "only those that apply to this agent").choices(AGENT_NAMES))
    .option("--json", "print JSON")
    .action(({ all, project, agent, json }: ListFlags) => {
      const decisions = readWithTeams(context.store, context.host);
      const reachOf = reachFinder({ ...context, program: thisProgram() }, decisions);
      const listed = decisions.lessons
        .filter(({ status }) => all || status === "active")
        .filter((lesson) => mayApply(lesson, { project, agent }))
        .map((lesson) => ({ ...lesson, reach: reachOf(lesson) }));
      const idle = idleLessons(decisions).filter((lesson) => mayApply(lesson, { project, agent }));
      for (const message of decisions.unreadable) context.note(oneLine(message));
      const parts = [
        ...(listed.length > 0 ? [renderLessonList(listed, context.columns)] : []),
        ...(idle.length > 0 ? [renderIdleTeamLessons(idle, context.columns)] : []),
      ];
      if (json) context.printJson([...listed, ...idle].map(withScopeNames));
      else if (parts.length > 0) context.print(parts.join("\n\n"));
      else context.print("No lessons to list. Accept a candidate with `toldyou review`, or use `toldyou lessons add`.");
    });

  registerChanges(lessons, context);

  lessons
    .command("history <id>")
    .description("show every decision about a lesson, with diffs")
    .option("--json", "print JSON")
    .action((id: string, { json }: { json?: boolean }) => {
      const decisions = readDecisions(context.store);
      const steps = lessonHistory(decisions, findLesson(decisions.lessons, id).id);
      if (json) context.printJson(steps.map((step) => ({ ...step, lesson: withScopeNames(step.lesson) })));
      else context.print(steps.map(renderStep).join("\n\n"));
    });

  registerSharing(lessons, context);
  registerImport(lessons, context);
  registerTrust(lessons, context);
};
