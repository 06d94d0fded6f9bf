import { listFigure } from "../../audit/list-figure.ts";
import { MOMENT_LISTS } from "../../audit/selector.ts";
import { UsageError } from "../../text/user-error.ts";
import type { Context } from "../context.ts";
import { type FilterOptions, parseFilter } from "../filters.ts";
import { readFiltered } from "../read-filtered.ts";
import { type ListFlags, printList } from "./print-list.ts";

/** `audit --list LIST` or `--list LIST:NAME`. */
export async function listMoments(context: Context, wanted: string, flags: FilterOptions & ListFlags): Promise<void> {
  const [, head, name] = /^([^:]*)(?::(.*))?$/s.exec(wanted) ?? [];
  const list = MOMENT_LISTS.find((known) => known === head);
  if (!list) {
    throw new UsageError(
      `--list cannot read "${wanted}".\nUse one of ${MOMENT_LISTS.join(", ")}, alone or like skills:NAME.`,
    );
  }
  if (!name && (list === "commands" || list === "evidence")) {
    throw new UsageError(`--list ${list} needs a name.\nWrite it like commands:REGEX or evidence:CANDIDATE.`);
  }
  const filter = parseFilter(flags, context.host.now());
  const moments = await readFiltered(context, filter, (history) =>
    listFigure(history, context.store, { list, name, ...filter }),
  );
  printList(context, moments, (moment) => moment, "moment", flags);
}
