import { existsSync } from "node:fs";
import { millisecondsInDay } from "date-fns/constants";
import { sumBy, uniq } from "es-toolkit";
import { profileOf } from "../../agents/agents.ts";
import { isScannedWithin } from "../../home/last-scan.ts";
import { readHistory } from "../../scan/derive/current.ts";
import type { Skill } from "../../skills/installed.ts";
import { allSkills, type Move, park, planParking, skillsCalled, unpark } from "../../skills/park.ts";
import { readUse, summarise, USE_DAYS, type Use } from "../../skills/use.ts";
import { day } from "../../text/day.ts";
import { fit } from "../../text/fit.ts";
import { plainTable } from "../../text/plain-table.ts";
import { plural } from "../../text/plural.ts";
import { oneLine } from "../../text/terminal-safe.ts";
import { UsageError, UserError } from "../../text/user-error.ts";
import { confirmed } from "../confirm.ts";
import type { Context, Register } from "../context.ts";

const NAME_CELLS = 40;

interface Flags {
  json?: boolean;
  yes?: boolean;
  dryRun?: boolean;
  all?: boolean;
}

export const register: Register = (program, context) => {
  const skills = program.command("skills").description("see which skills are used, and park the rest");

  skills
    .command("list", { isDefault: true })
    .description(`each skill, its use in ${USE_DAYS} days, and the room that its description takes`)
    .option("--json", "print JSON")
    .action((flags: Flags) => list(context, flags));

  skills
    .command("park")
    .description("move skills out of the agents' menus; with no name, your unused ones")
    .argument("[names...]", "names or paths of skills")
    .option("--dry-run", "say what would move")
    .option("-y, --yes", "do not ask")
    .option("--json", "print JSON")
    .action((names: string[], flags: Flags) => parkSkills(context, names, flags));

  skills
    .command("unpark")
    .description("put parked skills back")
    .argument("[names...]", "names or paths of skills")
    .option("--all", "all of them, in every project")
    .option("--json", "print JSON")
    .action((names: string[], flags: Flags) => {
      if (names.length > 0 === Boolean(flags.all)) throw new UsageError("name the skills to put back, or give --all.");
      const all = allSkills(context.store, context.host);
      const chosen = (flags.all ? all : named(context, names, all)).filter(({ parked }) => parked);
      const moves = unpark(context.store, chosen, all);
      report(context, moves, flags, { verb: "Put back", none: "Nothing to put back: not parked." });
    });
};

function countUses({ store, host, note }: Context): Promise<(skill: Skill) => Use> {
  return readHistory(store, (history) => readUse(history, host.now()), { onWait: note });
}

const isScanned = ({ store, host }: Context) => isScannedWithin(store, profileOf(host), host.now(), millisecondsInDay);

async function list(context: Context, { json }: Flags): Promise<void> {
  const { store, host, print, printJson, note } = context;
  const use = existsSync(store.history) ? await countUses(context) : undefined;
  const rows = summarise(allSkills(store, host), use);
  if (json) return printJson(rows);
  if (rows.length === 0) return print("No skills are installed for you or in this project.");
  const table = rows.map(({ name, uses, lastUsed, tokens, scope, status, agents }) => [
    fit(name, NAME_CELLS),
    String(uses ?? "?"),
    lastUsed ? day(lastUsed) : "-",
    String(tokens),
    scope,
    status,
    agents.join(", "),
  ]);
  const header = ["skill", "uses", "last used", "tokens", "from", "status", "agents"];
  print(plainTable([header, ...table], [{}, { right: true }, {}, { right: true }]).join("\n"));
  const installed = rows.filter(({ parked }) => !parked);
  const unused = installed.filter(({ status }) => status === "unused");
  const room = (some: typeof rows) =>
    `about ${plural(
      sumBy(some, ({ tokens }) => tokens),
      "token",
    )}`;
  print(
    `\nUses are of the last ${USE_DAYS} days. The descriptions of ${plural(installed.length, "skill")} take ${room(installed)}.`,
  );
  if (unused.length > 0) print(`${unused.length} unused: ${room(unused)}. To park them: toldyou skills park`);
  if (!use || !isScanned(context)) note("Recent use is not counted yet. Run: toldyou scan");
}

function named({ host }: Context, names: string[], all: Skill[]): Skill[] {
  return uniq(
    names.flatMap((name) => {
      const skills = skillsCalled(name, all, host);
      if (skills.length === 0) throw new UserError(`there is no skill "${name}" here.\nSee them with: toldyou skills`);
      return skills;
    }),
  );
}

async function parkSkills(context: Context, names: string[], flags: Flags): Promise<void> {
  const { store, host, interactive, note } = context;
  const all = allSkills(store, host);
  const chosen = names.length > 0 ? named(context, names, all) : await unusedAmong(context, all);
  const planned = planParking(
    chosen.filter(({ parked }) => !parked),
    all,
  );
  const movable = uniq(planned.flatMap(({ skill, refused }) => (refused ? [] : oneLine(skill.name))));
  if (names.length === 0 && movable.length > 0 && !flags.yes && !flags.dryRun) {
    const warning = `This parks ${plural(movable.length, "unused skill")}: ${movable.join(", ")}.`;
    if (!interactive) throw new UsageError(`${warning}\nAdd --yes to go ahead.`);
    note(warning);
    if (!(await confirmed("Park them?"))) throw new UserError("nothing was parked.");
  }
  const moves = flags.dryRun ? planned : park(store, planned);
  report(context, moves, flags, {
    verb: flags.dryRun ? "Would park" : "Parked",
    none: names.length > 0 ? "Already parked." : "None of your own skills is unused. To park another, name it.",
    after: flags.dryRun
      ? undefined
      : "To undo: toldyou skills unpark NAME\nTo have one attached on a phrase: toldyou guards enable skill-router --route NAME=PHRASE",
    // Passing over what belongs to others is no failure, unless it was asked for by name.
    expected: names.length > 0 ? [] : planned.filter(({ refused }) => refused).map(({ skill }) => skill),
  });
}

/** Only personal skills: that a project's went unused may only mean that nobody worked on the project. */
async function unusedAmong(context: Context, all: Skill[]): Promise<Skill[]> {
  if (!isScanned(context))
    throw new UserError("recent use is not counted yet.\nRun `toldyou scan` first, or name the skills.");
  const rows = summarise(all, await countUses(context));
  const unused = rows.flatMap(({ status, paths }) => (status === "unused" ? paths : []));
  return all.filter(({ scope, parked, path }) => scope === "personal" && !parked && unused.includes(path));
}

interface Wording {
  verb: string;
  none: string;
  after?: string;
  expected?: Skill[];
}

function report(
  { print, printJson }: Context,
  moves: Move[],
  { json }: Flags,
  { verb, none, after, expected = [] }: Wording,
) {
  const rows = moves.map(({ skill: { name, path, parkedPath, parked }, refused = null }) => {
    const [from, to] = parked ? [parkedPath, path] : [path, parkedPath];
    return { name, from, to, refused };
  });
  const lines = rows.map(({ name, from, to, refused }) =>
    oneLine(refused ? `Left ${name} (${from}): ${refused}.` : `${verb} ${name}: ${to}`),
  );
  if (json) printJson(rows);
  else
    print(
      [
        ...(lines.length > 0 ? lines : [none]),
        ...(after && rows.some(({ refused }) => !refused) ? ["", after] : []),
      ].join("\n"),
    );
  const failed = moves.filter(({ skill, refused }) => refused && !expected.includes(skill));
  if (failed.length > 0) throw new UserError(`${plural(failed.length, "skill")} could not be moved.`);
}
