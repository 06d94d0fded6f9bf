import type { Register } from "../context.ts";

type Load = () => Promise<{ register: Register }>;

/** `toldyou` with no command. */
const start: Load = () => import("../commands/start.ts");

/** In the order of the help. */
const COMMANDS: Record<string, Load> = {
  demo: () => import("../commands/demo.ts"),
  scan: () => import("../commands/scan.ts"),
  audit: () => import("../commands/audit.ts"),
  week: () => import("../commands/week.ts"),
  prompts: () => import("../commands/prompts.ts"),
  relabel: () => import("../commands/relabel.ts"),
  candidates: () => import("../commands/candidates.ts"),
  show: () => import("../commands/show.ts"),
  review: () => import("../commands/review.ts"),
  promote: () => import("../commands/promote.ts"),
  hide: () => import("../commands/hide.ts"),
  evidence: () => import("../commands/evidence.ts"),
  later: () => import("../commands/later.ts"),
  lessons: () => import("../commands/lessons.ts"),
  backtest: () => import("../commands/backtest.ts"),
  effect: () => import("../commands/effect.ts"),
  rules: () => import("../commands/rules.ts"),
  hooks: () => import("../commands/hooks.ts"),
  hook: () => import("../commands/hook.ts"),
  guards: () => import("../commands/guards.ts"),
  skills: () => import("../commands/skills.ts"),
  schedule: () => import("../commands/schedule.ts"),
  sql: () => import("../commands/sql.ts"),
  doctor: () => import("../commands/doctor.ts"),
  backup: () => import("../commands/backup.ts"),
  merge: () => import("../commands/merge.ts"),
  forget: () => import("../commands/forget.ts"),
  uninstall: () => import("../commands/uninstall.ts"),
};

/** Only the command that runs is loaded. The help, and the suggestion for a mistyped name, need them all. */
export function commandsFor(firstArgument: string | undefined): Load[] {
  const all = Object.values(COMMANDS);
  if (firstArgument === "--help" || firstArgument === "-h") return [start, ...all];
  if (firstArgument === undefined || firstArgument.startsWith("-")) return [start];
  const [, named] = Object.entries(COMMANDS).find(([name]) => name === firstArgument) ?? [];
  return named ? [named] : all;
}
