import chalk from "chalk";
import type { Env } from "../home/home.ts";

/** chalk reads FORCE_COLOR and TERM, but not NO_COLOR. */
export function honourNoColour(env: Env): void {
  if (env.NO_COLOR) chalk.level = 0;
}
