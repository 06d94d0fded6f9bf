import { utimesSync } from "node:fs";
import { join } from "node:path";
import { Command } from "commander";
import { commandsFor } from "../../src/cli/program/commands.ts";
import { auditRules } from "../../src/rules/audit-rules.ts";
import { sandbox } from "../support/sandbox.ts";
import { scanned, session } from "../support/transcript.ts";

export const WRITTEN = new Date("2026-03-01T00:00:00Z");

/** A checkout `shop` with these files, written on 1 March, and the sessions that `talk` starts in it. */
export async function project(files, talk = (start) => [start().run("true")]) {
  const empty = sandbox();
  const top = join(empty.home, "shop");
  const put = (path, text) => utimesSync(empty.write(join("shop", path), text), WRITTEN, WRITTEN);
  for (const [path, text] of Object.entries({ ".git/HEAD": "ref: refs/heads/main\n", ...files })) put(path, text);
  let count = 0;
  const start = (options) => session({ cwd: top, branch: `work-${++count}`, ...options }).user(`Task number ${count}`);
  const box = await scanned(talk(start, top), empty);
  const host = { ...box.host, cwd: top };
  const audit = (options) => box.read((history) => auditRules(history, box.store, host, options));
  const rules = async (options) => (await audit(options)).rules;

  /** Runs a command in this process, and gives all that it printed. */
  async function cli(...args) {
    const lines = [];
    const print = (text) => lines.push(text);
    const printJson = (value) => print(JSON.stringify(value));
    const context = {
      host,
      store: box.store,
      print,
      printJson,
      note: args.includes("--json") ? () => {} : print,
      columns: 100,
    };
    const program = new Command().enablePositionalOptions().exitOverride();
    for (const load of commandsFor(args[0])) (await load()).register(program, context);
    await program.parseAsync(args, { from: "user" });
    return args.includes("--json") ? JSON.parse(lines[0]) : lines.join("\n");
  }
  return { ...box, host, top, put, audit, rules, cli };
}
