import { omit } from "es-toolkit";
import { FOLDER_OVERRIDES } from "../../agents/agents.ts";
import type { Register } from "../context.ts";
import { DEMO_DAY, layOutDemo } from "../demo-history.ts";
import { throwAwayStore } from "../throw-away.ts";
import { overview } from "./overview.ts";

export const register: Register = (program, context) => {
  program
    .command("demo")
    .description("try it on an invented history; nothing of yours is read or changed")
    .option("--json", "print the audit as JSON")
    .action(({ json }: { json?: boolean }) => {
      const store = throwAwayStore();
      const userHome = layOutDemo(store);
      // These variables would lead the screens to the person's own agent folders.
      const env = omit(context.host.env, FOLDER_OVERRIDES);
      const host = { ...context.host, env, userHome, cwd: userHome, now: () => DEMO_DAY };
      return overview({ ...context, host, store }, { paths: [userHome], json, throwAway: true });
    });
};
