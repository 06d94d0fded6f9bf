import type { History } from "../../history/history.ts";
import { readHistory } from "../../scan/derive/current.ts";
import { forget, type Loss, preview, type Target } from "../../scan/forget/forget.ts";
import { oneLine } from "../../text/terminal-safe.ts";
import { UsageError, UserError } from "../../text/user-error.ts";
import { confirmed } from "../confirm.ts";
import type { Context, Register } from "../context.ts";
import { checkProject, parseDate } from "../filters.ts";
import { lossCounts, lossText } from "../loss-text.ts";

interface Options {
  project?: string;
  session?: string;
  before?: string;
  yes?: boolean;
  json?: boolean;
}

export const register: Register = (program, context) => {
  program
    .command("forget")
    .description("remove a project, a session or everything before a date, for good")
    .option("--project <id>", "a project, with its lessons, and its future sessions too")
    .option("--session <id>", "a session, with its sub-agents and its copies in forks")
    .option("--before <date>", "everything before this day or time")
    .option("-y, --yes", "do not ask first")
    .option("--json", "print JSON")
    .action(async (options: Options) => {
      const { host, store, note } = context;
      if ([options.project, options.session, options.before].filter((value) => value !== undefined).length !== 1) {
        throw new UsageError(
          "forget takes one of --project, --session and --before.\nFor example: toldyou forget --before 2026-01-01",
        );
      }
      const { wish, expected } = await readHistory(
        store,
        async (history) => {
          const wish = await wishOf(history, options, host.now());
          return { wish, expected: await preview(history, store, wish) };
        },
        { onWait: note },
      );
      if (!options.yes) await confirm(context, expected);
      const gone = await forget(host, store, wish, { onWait: note });
      if (gone.sharers.length > 0) {
        note(
          `What it shares with ${gone.sharers.map((id) => oneLine(id)).join(", ")} stays there, because that may be the original.\nTo remove it, forget that session too.`,
        );
      }
      if (options.json) context.printJson(lossCounts(gone));
      else
        context.print(
          `Forgot ${lossText(gone)}.\nLater scans will leave it out. The agents' own transcripts were not touched.`,
        );
    });
};

async function wishOf(history: History, { project, session, before = "" }: Options, now: Date): Promise<Target> {
  if (project !== undefined) {
    await checkProject(history, { project });
    return { target: "project", value: project };
  }
  if (session !== undefined) {
    const matches = await history.query<{ type: string; id: string }>("show/matches", { id: session });
    const [match] = matches;
    if (match?.type === "session" && (match.id === session || matches.length === 1))
      return { target: "session", value: match.id };
    throw new UserError(`no single session has the id "${session}".\nA prompt's session is shown by: toldyou show ID`);
  }
  const date = parseDate("--before", before, now);
  // It could never be taken back, and would keep every scan empty until then.
  if (date > now) throw new UsageError(`--before ${before} is in the future.\nGive today's date or an earlier one.`);
  return { target: "before", value: date.toISOString() };
}

async function confirm({ interactive, note }: Context, expected: Loss): Promise<void> {
  const warning = `This removes ${lossText(expected)} for good, and the backups in the store's folder.`;
  if (!interactive) throw new UsageError(`${warning}\nAdd --yes to go ahead.`);
  note([warning, ...expected.lessons.map(({ summary }) => `  ${oneLine(summary)}`)].join("\n"));
  if (!(await confirmed("Forget it?"))) throw new UserError("nothing was forgotten.");
}
