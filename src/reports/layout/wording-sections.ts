import type { Audit, PhraseCount, Request } from "../../audit/audit.ts";
import { TOLD_YOU } from "../../audit/phrases.ts";
import { day } from "../../text/day.ts";
import { counted, ID_COLUMN, plain, quiet, type Section, section, type Table, whole } from "./table.ts";

const EXAMPLE_ROOM = 36;
const BRIEF_REMINDERS = 5;
const BRIEF_ORDERS = 3;

export function requestsSection({ requests }: Audit): Section[] {
  const most = requests[0]?.prompts.count ?? 1;
  const table = (title: string, rows: Request[], brief: number): Table => ({
    columns: [
      { title },
      { title: "times" },
      { title: "conversations", minor: true },
      { title: "first", minor: true },
      { title: "last" },
      ID_COLUMN,
    ],
    rows: rows.map(({ id, example, prompts, families, first, last }) => [
      plain(example),
      { ...counted(prompts), bar: { value: prompts.count / most } },
      plain(whole(families)),
      quiet(day(first)),
      quiet(day(last)),
      quiet(id),
    ]),
    brief,
    nameRoom: EXAMPLE_ROOM,
  });
  return section({
    id: "requests",
    title: "What you keep typing",
    tables: [
      table(
        "reminders",
        requests.filter(({ routine }) => !routine),
        BRIEF_REMINDERS,
      ),
      table(
        "routine orders",
        requests.filter(({ routine }) => routine),
        BRIEF_ORDERS,
      ),
    ],
  });
}

export function phrasesSection({ phraseSets, totals }: Audit): Section[] {
  const row = (name: string, { prompts, pushback }: PhraseCount) => [plain(name), counted(prompts), counted(pushback)];
  // The built-in phrases are English, and nobody asked for them.
  const worthShowing = phraseSets.filter(({ name, prompts }) => name !== TOLD_YOU.name || prompts.count > 0);
  const tables = worthShowing.map((set): Table => {
    const rows = set.phrases
      .filter(({ prompts }) => set.name !== TOLD_YOU.name || prompts.count > 0)
      .map((phrase) => row(`“${phrase.name}”`, phrase));
    if (rows.length > 1) rows.push(row("any of these", set));
    return {
      columns: [
        { title: set.name === TOLD_YOU.name ? "phrase" : set.name },
        { title: "prompts" },
        { title: "pushback" },
      ],
      rows,
      brief: rows.length,
    };
  });
  if (totals.prompts.count === 0) return [];
  return section({ id: "phrases", title: "Phrases", note: "Exact counts, outside pasted logs and code.", tables });
}
