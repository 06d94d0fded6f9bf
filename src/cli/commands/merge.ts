import { resolve } from "node:path";
import { type MergeReport, merge } from "../../backup/merge.ts";
import { isLoss } from "../../backup/share-forgetting.ts";
import { readDecisions } from "../../lessons/journal.ts";
import { LESSON_TYPES, type Lesson, shownId } from "../../lessons/lesson.ts";
import { findRepeated } from "../../lessons/repeats.ts";
import type { Loss } from "../../scan/forget/forget.ts";
import { plural } from "../../text/plural.ts";
import { oneLine } from "../../text/terminal-safe.ts";
import { UsageError, UserError } from "../../text/user-error.ts";
import { confirmed } from "../confirm.ts";
import type { Context, Register } from "../context.ts";
import { lossCounts, lossText } from "../loss-text.ts";

export const register: Register = (program, context) => {
  program
    .command("merge")
    .description("bring in a backup: another machine's, or your own to restore it")
    .argument("<file>", "a file from `toldyou backup`")
    .option("--settings", "also replace your settings with the backup's")
    .option("-y, --yes", "do not ask before removing what the other machine forgot")
    .option("--json", "print JSON")
    .action(async (name: string, { settings, yes, json }: { settings?: boolean; yes?: boolean; json?: boolean }) => {
      const { host, store, note } = context;
      const confirm = yes ? undefined : (loss: Loss) => ask(context, loss);
      const report = await merge(host, store, resolve(host.cwd, name), { settings, confirm, onWait: note });
      const lessons = report.lessons.map(({ id, type, status, summary }) => ({ id, type, status, summary }));
      if (json) context.printJson({ ...report, lessons, removed: lossCounts(report.removed) });
      else context.print(reportLines(report).join("\n"));
      for (const line of twinLines(report.lessons, readDecisions(store).lessons)) note(line);
    });
};

async function ask({ interactive, note }: Context, loss: Loss): Promise<void> {
  const warning = `The backup's machine forgot things that are still here. Merging removes ${lossText(loss)} for good.`;
  if (!interactive) throw new UsageError(`${warning}\nAdd --yes to go ahead.`);
  note([warning, ...loss.lessons.map(({ summary }) => `  ${oneLine(summary)}`)].join("\n"));
  if (!(await confirmed("Merge it?"))) throw new UserError("nothing was merged.");
}

function reportLines({ added, lessons, removed, settings }: MergeReport): string[] {
  const { sessions, prompts, decisions, deepReplies, deliveries } = added;
  const counts = { session: sessions, prompt: prompts, decision: decisions, "deep-scan reply": deepReplies };
  const news = Object.entries({ ...counts, delivery: deliveries }).flatMap(([what, count]) =>
    count > 0 ? plural(count, what) : [],
  );
  return [
    news.length > 0 ? `Added ${news.join(", ")}.` : "The backup adds nothing new.",
    ...lessons.map((one) =>
      oneLine(`${shownId(one)} (${one.status === "active" ? one.type : "retired"}): ${one.summary}`),
    ),
    ...(isLoss(removed) ? [`Removed ${lossText(removed)}, which the other machine forgot.`] : []),
    ...(settings === "taken" ? ["Your settings are now the backup's."] : []),
    ...(settings === "differ" ? ["Its settings differ from yours. To take them, merge again with --settings."] : []),
  ];
}

/** One rule may have been accepted on both machines in other words, or as another type. */
export function twinLines(arrived: Lesson[], all: Lesson[]): string[] {
  const ids = new Set(arrived.map(({ id }) => id));
  const earlier = all.filter(({ id, status }) => status === "active" && !ids.has(id));
  return arrived.flatMap((lesson) => {
    const twin = lesson.status === "active" && findRepeated(lesson, earlier);
    if (!twin) return [];
    const weaker = LESSON_TYPES.indexOf(twin.type) < LESSON_TYPES.indexOf(lesson.type) ? twin : lesson;
    return `Lesson ${shownId(lesson)} says the same as ${shownId(twin)}. To keep one: toldyou lessons retire ${shownId(weaker)}`;
  });
}
