import type { Register } from "./context.ts";

/** In the order of the help. Only the command that runs is loaded. `start` is `toldyou` with no command. */
export const COMMANDS: Record<string, () => Promise<{ register: Register }>> = {
  start: () => import("./commands/start.ts"),
  demo: () => import("./commands/demo.ts"),
  scan: () => import("./commands/scan.ts"),
  audit: () => import("./commands/audit.ts"),
  prompts: () => import("./commands/prompts.ts"),
  relabel: () => import("./commands/relabel.ts"),
  candidates: () => import("./commands/candidates.ts"),
  show: () => import("./commands/show.ts"),
  review: () => import("./commands/review.ts"),
  promote: () => import("./commands/promote.ts"),
  hide: () => import("./commands/hide.ts"),
  lessons: () => import("./commands/lessons.ts"),
  backtest: () => import("./commands/backtest.ts"),
  effect: () => import("./commands/effect.ts"),
  hooks: () => import("./commands/hooks.ts"),
  hook: () => import("./commands/hook.ts"),
  guards: () => import("./commands/guards.ts"),
  schedule: () => import("./commands/schedule.ts"),
  sql: () => import("./commands/sql.ts"),
  doctor: () => import("./commands/doctor.ts"),
  forget: () => import("./commands/forget.ts"),
};
