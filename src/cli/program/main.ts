import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import chalk from "chalk";
import { Command, CommanderError } from "commander";
import { explainFileFault } from "../../home/file-fault.ts";
import { defaultStore, type Host } from "../../home/home.ts";
import { settleTimeZone } from "../../home/time-zone.ts";
import { packageFile } from "../../package-file.ts";
import { terminalSafe, terminalSafeJson } from "../../text/terminal-safe.ts";
import { codeOf, messageOf, UserError } from "../../text/user-error.ts";
import type { Context } from "../context.ts";
import { commandsFor } from "./commands.ts";

const DEFAULT_COLUMNS = 80;

const host: Host = {
  env: process.env,
  userHome: homedir(),
  platform: process.platform,
  cwd: process.cwd(),
  now: () => new Date(),
};

// chalk reads FORCE_COLOR and TERM, but not NO_COLOR.
if (host.env.NO_COLOR) chalk.level = 0;

const context: Context = {
  host,
  store: defaultStore(host),
  print: (text) => process.stdout.write(`${text}\n`),
  printJson: (value) => context.print(terminalSafeJson(value)),
  note: (text) => process.stderr.write(`${terminalSafe(text)}\n`),
  interactive: Boolean(process.stdin.isTTY && process.stdout.isTTY),
  columns: process.stdout.columns || DEFAULT_COLUMNS,
};

// `toldyou prompts | head` closes the pipe early, which is no failure.
process.stdout.on("error", (error) => {
  if (codeOf(error) !== "EPIPE") context.note(`toldyou: cannot write the result: ${error.message}`);
  process.exit(codeOf(error) === "EPIPE" ? 0 : 1);
});

// Past a file-size limit a write should fail with an error, as on a full disk, and not end the process.
process.on("SIGXFSZ", () => {});

const { version } = JSON.parse(readFileSync(packageFile("package.json"), "utf8")) as { version: string };
const program = new Command("toldyou")
  .description("Finds what you keep having to tell your coding agent, and turns it into lessons.")
  .version(version)
  .enablePositionalOptions()
  .showHelpAfterError("Add --help to see the usage.")
  .exitOverride();

const zoneWarning = settleTimeZone(process.env, host.now());
if (zoneWarning) context.note(`toldyou: ${zoneWarning}`);

try {
  for (const load of commandsFor(process.argv[2])) (await load()).register(program, context);
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 2;
  else {
    const message = messageOf(explainFileFault(context.store, error));
    context.note(host.env.TOLDYOU_DEBUG && error instanceof Error ? `${error.stack}` : `toldyou: ${message}`);
    process.exitCode = error instanceof UserError ? error.exitCode : 1;
  }
}
