import { UserError } from "../../text/user-error.ts";
import type { Register } from "../context.ts";

export const register: Register = (program, { host, store, interactive }) => {
  program
    .command("review")
    .description("accept, edit or hide the candidates, in the terminal")
    .action(async () => {
      if (!interactive) {
        throw new UserError(
          "review needs a terminal.\nWithout one: toldyou candidates, toldyou show ID, toldyou promote --ids A,B, toldyou hide --ids A,B",
        );
      }
      const { runTui } = await import("../../tui/run.tsx");
      await runTui({ host, store, screen: "review" });
    });
};
