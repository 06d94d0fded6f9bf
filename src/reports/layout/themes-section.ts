import type { Audit, Theme } from "../../audit/audit.ts";
import { day } from "../../text/day.ts";
import { type Cell, counted, ID_COLUMN, isTrend, plain, quiet, type Section, section, whole } from "./table.ts";

const BRIEF_ROWS = 5;
const TITLE_ROOM = 40;
const QUOTES_SHOWN = 2;

export const themeName = ({ title, titledBy }: Pick<Theme, "title" | "titledBy">) =>
  titledBy === "person" ? `“${title}”` : title;

export const themeFigure = (theme: Theme, text?: string): Cell => ({
  ...counted(theme.times, text),
  title: theme.title,
});

export function themesSection({ themes }: Audit): Section[] {
  const most = themes[0]?.prompts ?? 1;
  const hasTrends = themes.some(({ trend }) => isTrend(trend));
  const hasChanges = themes.some(({ change }) => change !== "cannot tell");
  return section({
    id: "themes",
    title: "What you correct it about",
    note: "Pushback and reminders, by theme.",
    tables: [
      {
        columns: [
          { title: "theme" },
          { title: "times" },
          { title: "conversations", minor: true },
          { title: "last", minor: true },
          { title: hasTrends ? "trend" : "", left: true },
          { title: hasChanges ? "lately" : "", left: true },
          ID_COLUMN,
        ],
        rows: themes.map((theme) => [
          { text: themeName(theme), quotes: otherWords(theme) },
          { ...themeFigure(theme), bar: { value: theme.prompts / most } },
          plain(whole(theme.families)),
          quiet(day(theme.last)),
          { text: "", trend: isTrend(theme.trend) ? theme.trend : [] },
          plain(theme.change === "cannot tell" ? "" : theme.change),
          quiet(theme.id),
        ]),
        brief: BRIEF_ROWS,
        nameRoom: TITLE_ROOM,
      },
    ],
  });
}

const otherWords = ({ title, quotes }: Theme) =>
  quotes.filter((quote) => !quote.toLowerCase().includes(title.toLowerCase())).slice(0, QUOTES_SHOWN);
