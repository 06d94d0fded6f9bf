import { readWeek, saveLook } from "../../audit/week.ts";
import { readHistory } from "../../scan/derive/current.ts";
import type { Register } from "../context.ts";
import { weekText } from "../week-text.ts";

export const register: Register = (program, context) => {
  program
    .command("week")
    .description("show this week against the last, and what is new since you last looked")
    .option("--peek", "do not count this as a look: the same news shows next time")
    .option("--json", "print JSON")
    .action(async ({ peek, json }: { peek?: boolean; json?: boolean }) => {
      const { store, host, note } = context;
      const { week, look } = await readHistory(store, (history) => readWeek(history, store, host), { onWait: note });
      if (json) context.printJson(week);
      else context.print(weekText(week, context.columns));
      if (!peek) saveLook(store, look);
    });
};
