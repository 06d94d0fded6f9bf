import { groupBy } from "../../text/group-by.ts";
import { hanging, section } from "../lines/rows.ts";
import { span } from "../lines/span.ts";
import type { HelpEntry } from "../state/state.ts";
import type { Page, Scene } from "./page.ts";

const KEY_CELLS = 20;

export function helpPage({ width }: Scene, entries: HelpEntry[]): Page {
  const rows = [...groupBy(entries, ({ group }) => group)].flatMap(([group, inGroup]) =>
    section(
      group,
      inGroup.flatMap(({ keys, text }) => hanging(span(keys, "bold"), KEY_CELLS, [span(text)], width)),
    ),
  );
  return { title: "Keys", rows: rows.slice(1) };
}
