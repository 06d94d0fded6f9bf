import chalk from "chalk";
import { memoize } from "es-toolkit";
import wrapAnsi from "wrap-ansi";
import {
  describeCost,
  describeNotCounted,
  describeNotes,
  describeRule,
  describeTotals,
  namer,
} from "../../rules/describe.ts";
import { type AuditedRule, type RuleMoment, STATUSES, type Status } from "../../rules/rule-audit.ts";
import { day } from "../../text/day.ts";
import { fit, fitWords } from "../../text/fit.ts";
import { groupBy } from "../../text/group-by.ts";
import { homeAsTilde } from "../../text/home-as-tilde.ts";
import { plural } from "../../text/plural.ts";
import { oneLine } from "../../text/terminal-safe.ts";
import { labelled } from "../labelled.ts";

const MAX_LISTED_MOMENTS = 10;
const INDENT = " ".repeat(23);
const COLOURS: Record<Status, (text: string) => string> = {
  broken: chalk.red,
  kept: chalk.green,
  unused: chalk.yellow,
  unknown: chalk.dim,
};

const idleNote = (file: string) =>
  `No session has run under these rules. To hold them against your past ones:\ntoldyou rules --all-time --file ${file}`;

/** Each file's rules, the broken ones first. `all` holds the rules that their notes may name. */
export function renderRules(rules: AuditedRule[], all: AuditedRule[], columns: number, userHome: string): string {
  const nameOf = namer(all);
  const room = columns - INDENT.length;
  const isIdle = memoize((file: string) =>
    all.every((rule) => rule.file !== file || (rule.status === "unknown" && rule.families === 0)),
  );
  const linesOf = (rule: AuditedRule) => {
    const { id, status, line, text, reason, before, test, tokens, doubtful } = rule;
    const isPlain = status === "unknown" && !test && doubtful.length === 0;
    const figures = [
      !isPlain && !isIdle(rule.file) && reason,
      status === "unused" && tokens > 0 && `${tokens} tokens a session`,
      before > 0 && `${plural(before, "call")} did this before it was written`,
    ].filter(Boolean);
    return [
      `${chalk.dim(id)} ${COLOURS[status](status.padEnd(7))} ${chalk.dim(String(line).padStart(4))}  ${fitWords(text, room)}`,
      ...(figures.length > 0 ? [INDENT + chalk.dim(fit(figures.join("; "), room))] : []),
      ...(rule.checkable ? [INDENT + chalk.cyan(fit(`could be a check: toldyou show ${id}`, room))] : []),
      ...describeNotes(rule, nameOf).map((note) => INDENT + chalk.yellow(fit(note, room))),
    ];
  };
  const files = Array.from(
    groupBy(rules, ({ file }) => file),
    ([file, inFile]) => {
      const urgentFirst = inFile.toSorted(
        (one, other) =>
          STATUSES.indexOf(one.status) - STATUSES.indexOf(other.status) || other.evidence.length - one.evidence.length,
      );
      // What holds for the whole file is said once.
      const notCounted = inFile[0] && describeNotCounted(inFile[0]);
      const unread = inFile[0]?.unread.filter((note) => inFile.every((rule) => rule.unread.includes(note))) ?? [];
      return [
        `${chalk.bold(oneLine(homeAsTilde(file, userHome)))}  ${chalk.dim(describeCost(all.filter((rule) => rule.file === file)))}`,
        ...unread.map((note) => chalk.yellow(fit(note, columns))),
        ...(notCounted ? [chalk.dim(fit(`Left out: ${notCounted}`, columns))] : []),
        ...(isIdle(file) ? [chalk.yellow(wrapAnsi(idleNote(oneLine(homeAsTilde(file, userHome))), columns))] : []),
        ...urgentFirst.flatMap((rule) =>
          linesOf({ ...rule, unread: rule.unread.filter((note) => !unread.includes(note)) }),
        ),
      ].join("\n");
    },
  );
  const next = [
    "Counts start when a rule was written. Unknown: the history cannot show it.",
    rules.some(({ before }) => before > 0) && "toldyou rules --all-time     count from the start of the history",
    "toldyou show ID              a rule's test and its moments",
    rules.some(({ status }) => status === "broken") &&
      "toldyou promote --ids ID     have the hooks say a broken rule when it matters",
    rules.some(({ drop }) => drop) && "toldyou rules --diff         a patch that drops what is dead or doubled",
  ];
  return [...files, `${describeTotals(rules)}.\n${chalk.dim(wrapAnsi(next.filter(Boolean).join("\n"), columns))}`].join(
    "\n\n",
  );
}

/** One rule, with its test and its moments. */
export function renderRule(rule: AuditedRule, all: AuditedRule[], columns: number): string {
  const { id, text, file, line, status, reason } = rule;
  const list = (title: string, moments: RuleMoment[]) => {
    const earlier = moments.length - MAX_LISTED_MOMENTS;
    const rows = moments
      .slice(-MAX_LISTED_MOMENTS)
      .map((one) =>
        fit(`${one.id.slice(0, 8)} ${day(one.at)} ${one.kind === "call" ? "" : "you: "}${one.text}`, columns),
      );
    return rows.length > 0
      ? ["", chalk.bold(earlier > 0 ? `${title} (${earlier} earlier not shown; --json has all)` : title), ...rows]
      : [];
  };
  const followed = rule.followed.slice(-MAX_LISTED_MOMENTS).map((one) => one.slice(0, 8));
  return [
    chalk.bold(wrapAnsi(`${id} ${oneLine(text)}`, columns, { hard: true })),
    labelled("status", `${COLOURS[status](status)}: ${reason}`, columns),
    labelled("file", oneLine(`${file}:${line}`), columns),
    ...describeRule(rule, namer(all)).map(([name, value]) => labelled(name, oneLine(value), columns)),
    ...(followed.length > 0 ? [labelled("last kept at", followed.join(" "), columns)] : []),
    ...list("Broken", rule.evidence),
    ...list("May have been broken", rule.doubtful),
    "",
    ...nextSteps(rule).map((step) => chalk.dim(step)),
  ].join("\n");
}

function nextSteps({ id, status, draft }: AuditedRule): string[] {
  const types = draft.type === "hint" ? " --type hint|nudge|guard" : "";
  return [
    ...(status === "broken"
      ? [`To make it a ${types ? "lesson" : draft.type}: toldyou promote --ids ${id}${types}`]
      : []),
    ...(draft.check ? [`To make it a check: toldyou promote --ids ${id} --type check`] : []),
    `To correct its test: toldyou rules test ${id} --forbids command:REGEX`,
  ];
}
