import type { Filter } from "../history/filter.ts";
import type { History } from "../history/history.ts";
import { readHistory } from "../scan/derive/current.ts";
import type { Context } from "./context.ts";
import { checkModel, checkProject } from "./filters.ts";

/** Reads the history, once it is known to have the filter's project and model. */
export function readFiltered<Result>(context: Context, filter: Filter, work: (history: History) => Promise<Result>) {
  const checked = async (history: History) => {
    await checkProject(history, filter);
    await checkModel(history, filter);
    return work(history);
  };
  return readHistory(context.store, checked, { onWait: context.note });
}
