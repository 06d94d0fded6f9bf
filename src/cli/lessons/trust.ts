import { existsSync } from "node:fs";
import chalk from "chalk";
import type { Command } from "commander";
import { readDecisions, recordAll } from "../../lessons/journal.ts";
import { isFirm, shownId } from "../../lessons/lesson.ts";
import { TEAM_FILE } from "../../lessons/team-path.ts";
import { ruleFields } from "../../lessons/versions.ts";
import {
  type AdmittedLesson,
  admitted,
  isWaiting,
  readTeam,
  type Team,
  type TeamLesson,
  trustIn,
  trustTakenBack,
} from "../../team/team-lessons.ts";
import { plural } from "../../text/plural.ts";
import { oneLine } from "../../text/terminal-safe.ts";
import { UsageError, UserError } from "../../text/user-error.ts";
import { confirmed } from "../confirm.ts";
import type { Context } from "../context.ts";
import { labelled } from "../labelled.ts";

export function registerTrust(lessons: Command, context: Context): void {
  lessons
    .command("trust")
    .description(`read the lessons that wait in this checkout's ${TEAM_FILE}, and put them in force`)
    .argument("[ids...]", "only these")
    .option("--reviewed", "a person has read them: trust them without asking")
    .option("--json", "print JSON")
    .action(async (ids: string[], { reviewed, json }: { reviewed?: boolean; json?: boolean }) => {
      const { store, host, note, interactive } = context;
      const say = json ? note : context.print;
      const team = teamHere(context);
      const chosen = named(team, ids).map((lesson) => admitted(lesson, host.userHome));
      for (const { state, rule, faults } of chosen) {
        if (state === "refused") note(oneLine(`Refused "${rule.summary}": ${faults.join("; ")}`));
      }
      const waiting = chosen.filter(isWaiting);
      const trusted: AdmittedLesson[] = [];
      for (const lesson of waiting) {
        say(`${await shown(team, lesson, context)}\n`);
        if (!reviewed && !(interactive && (await confirmed("Trust it?")))) continue;
        // The trust is in the wording that was shown, whatever the file says by now.
        recordAll(store, () => [trustIn(team, lesson)], host.now());
        trusted.push(lesson);
      }
      if (waiting.length > 0 && !reviewed && !interactive) {
        throw new UsageError(
          "nothing was trusted: that is for a person to decide, not a script or an agent.\nRun this in a terminal. If you are that person and have read them, add --reviewed.",
        );
      }
      if (json) context.printJson(trusted.map(brief));
      else say(waiting.length > 0 ? `Trusted ${plural(trusted.length, "lesson")}.` : "No team lesson waits for you.");
    });

  lessons
    .command("untrust")
    .description("stop using this checkout's team lessons")
    .argument("[ids...]", "only these")
    .option("--json", "print JSON")
    .action((ids: string[], { json }: { json?: boolean }) => {
      const team = teamHere(context);
      const dropped = named(team, ids).filter(({ since }) => since);
      recordAll(context.store, () => dropped.map((lesson) => trustTakenBack(team, lesson)), context.host.now());
      if (json) context.printJson(dropped.map(brief));
      else context.print(`Took back your trust in ${plural(dropped.length, "lesson")}.`);
    });
}

const brief = ({ id, rule: { type, summary } }: TeamLesson) => ({ id, type, summary });

function teamHere({ store, host }: Context): Team {
  const team = readTeam(host.cwd, readDecisions(store));
  if (team) return team;
  throw new UserError(`this checkout has no ${TEAM_FILE}.\nStart one with: toldyou lessons export team`);
}

function named({ lessons }: Team, ids: string[]): TeamLesson[] {
  const wanted = ids.flatMap((list) => list.split(",")).filter(Boolean);
  const found = wanted.map((id) => {
    const [lesson, other] = lessons.filter((one) => one.id.startsWith(id.toLowerCase()));
    if (lesson && !other) return lesson;
    throw new UserError(`no one team lesson has the id ${id}.\nList them with: toldyou lessons`);
  });
  return ids.length > 0 ? [...new Set(found)] : lessons;
}

/** All of the lesson. Whoever trusts one that stops calls is shown what it would have stopped. */
async function shown({ scope }: Team, lesson: AdmittedLesson, context: Context): Promise<string> {
  const { store, columns } = context;
  const rule = { ...lesson.cleaned, scopes: [scope] };
  const title = `Team lesson ${shownId(lesson)}, ${lesson.state === "changed" ? "changed since you trusted it" : "new"}`;
  const lines = [chalk.bold(title), ...ruleFields(rule).map(([name, value]) => labelled(name, value, columns))];
  if (lesson.earlier) {
    const before = new Set(ruleFields({ ...lesson.earlier, scopes: [scope] }).map((field) => field.join(": ")));
    for (const field of ruleFields(rule)) before.delete(field.join(": "));
    lines.push("Until you trust this, the version that you trusted stays in force.");
    lines.push(...[...before].map((field) => labelled("it had", field, columns)));
  }
  if (readDecisions(store).lessons.some(({ id, status }) => id === lesson.key && status === "active")) {
    const id = shownId({ id: lesson.key });
    lines.push(`A teammate changed your lesson ${id}. To have only theirs: toldyou lessons retire ${id}`);
  }
  if (isFirm(rule) && existsSync(store.history)) {
    const [{ backtestRule }, { renderBacktest }] = await Promise.all([
      import("../backtest/run.ts"),
      import("../backtest/render.ts"),
    ]);
    lines.push("", renderBacktest(await backtestRule(lesson.id, rule, context), columns));
  }
  return lines.join("\n");
}
