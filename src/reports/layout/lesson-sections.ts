import type { Audit } from "../../audit/audit.ts";
import type { Figure } from "../../audit/selector.ts";
import { verdictText } from "../../effect/describe.ts";
import type { Effect } from "../../effect/effect.ts";
import { shownId } from "../../lessons/lesson.ts";
import { day } from "../../text/day.ts";
import { fitWords } from "../../text/fit.ts";
import { counted, ID_COLUMN, plain, quiet, type Section, section, whole } from "./table.ts";

const BRIEF_ROWS = 5;
const SUMMARY_ROOM = 44;

export function candidatesSection({ candidates }: Audit): Section[] {
  return section({
    id: "candidates",
    title: "Lessons to review",
    note: "Drafted from what recurs. Some will be wrong.",
    tables: [
      {
        columns: [{ title: "lesson" }, { title: "examples" }, { title: "conversations", minor: true }, ID_COLUMN],
        rows: candidates.map(({ id, summary, families, evidence }) => [
          plain(summary),
          counted(evidence),
          plain(whole(families)),
          quiet(shownId({ id })),
        ]),
        brief: BRIEF_ROWS,
        nameRoom: SUMMARY_ROOM,
      },
    ],
  });
}

export function effectsSection({ effects }: Audit): Section[] {
  const worst = effects.find(({ verdict }) => verdict === "ignored");
  return section({
    id: "effects",
    title: "Did the rules work?",
    note: "Lessons and written rules. More: toldyou effect",
    tables: [
      {
        columns: [
          { title: "rule" },
          { title: "since", minor: true },
          { title: "came up again" },
          { title: "times it applied", minor: true },
          { title: "verdict", left: true },
        ],
        rows: effects.map((effect) => [
          plain(effect.summary),
          quiet(day(effect.since)),
          counted(recurredSince(effect)),
          plain(whole(effect.after.opportunities)),
          { text: verdictText(effect), quiet: effect.verdict !== "ignored" && effect.verdict !== "working" },
        ]),
        brief: BRIEF_ROWS,
        nameRoom: SUMMARY_ROOM,
      },
    ],
    sentences: worst
      ? [[plain(`“${fitWords(worst.summary, 2 * SUMMARY_ROOM)}”: `), counted(recurredSince(worst), worst.headline)]]
      : [],
  });
}

export function recurredSince({ id, recurrences }: Effect): Figure {
  const ids = recurrences.filter(({ period }) => period === "after").map((recurrence) => recurrence.id);
  return { count: ids.length, open: { list: "recurrences", rule: id, ids } };
}
