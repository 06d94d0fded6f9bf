import chalk from "chalk";
import { describeOffer, describePeriod, describeShare, verdictText } from "../../effect/describe.ts";
import type { Effect, Recurrence } from "../../effect/effect.ts";
import type { Verdict } from "../../effect/verdict.ts";
import { shownId } from "../../lessons/lesson.ts";
import { day } from "../../text/day.ts";
import { fit } from "../../text/fit.ts";
import { plural } from "../../text/plural.ts";
import { oneLine } from "../../text/terminal-safe.ts";
import { labelled } from "../labelled.ts";

const MAX_LISTED_RECURRENCES = 10;

const COLOURS: Record<Verdict, (text: string) => string> = {
  working: chalk.green,
  ignored: chalk.red,
  "not delivered": chalk.yellow,
  "too early": String,
  "no opportunity": String,
};

type Row = [name: string, value: string];

/** A few lines for each rule. */
export function renderEffects(effects: Effect[], columns: number): string {
  const blocks = effects.map((effect) => block(effect, [...mainRows(effect), ...offerRows(effect)], columns));
  const hasRates = effects.some(({ before, after }) => before.interval ?? after.interval);
  const brackets = hasRates ? "In brackets: where the true rate lies, 9 times in 10.\n" : "";
  return [...blocks, chalk.dim(`${brackets}For the prompts and commands behind one: toldyou effect ID`)].join("\n\n");
}

/** One rule, with what its verdict rests on. */
export function renderEffect(effect: Effect, columns: number): string {
  const { ratio, recurrences, doubtful } = effect;
  const basis: Row[] = [
    ["usual rate", `before, leaving out the bad run that led to the rule: ${describePeriod(effect.baseline)}`],
  ];
  if (ratio) basis.push(["change", `it now comes up at ${describeShare(ratio.value, ratio)} of the usual rate`]);
  const figures = block(
    effect,
    [...mainRows(effect), ...(effect.before.recurrences > 0 ? basis : []), ...offerRows(effect)],
    columns,
  );
  return [
    figures,
    ...listed("When it came up", recurrences, columns),
    ...listed("Perhaps the same, and not counted", doubtful, columns),
    ...(recurrences.length + doubtful.length > 0
      ? ["", chalk.dim(`To correct these lists: toldyou evidence remove|confirm ${shownId(effect)} MOMENT`)]
      : []),
  ].join("\n");
}

function listed(title: string, moments: Recurrence[], columns: number): string[] {
  if (moments.length === 0) return [];
  const latest = moments.slice(-MAX_LISTED_RECURRENCES);
  const earlier = moments.length - latest.length;
  return [
    "",
    chalk.bold(earlier > 0 ? `${title} (${earlier} earlier not shown; --json has all)` : title),
    ...latest.map(({ id, at, period, text }) => fit(`${id.slice(0, 8)} ${day(at)} ${period}: ${text}`, columns)),
  ];
}

function block(effect: Effect, rows: Row[], columns: number): string {
  const verdict = `${COLOURS[effect.verdict](verdictText(effect))}: ${effect.reason}`;
  return [
    chalk.bold(fit(`${shownId(effect)} ${effect.summary}`, columns)),
    labelled("", effect.headline, columns),
    labelled("verdict", verdict, columns),
    ...rows.map(([name, value]) => labelled(name, oneLine(value), columns)),
  ].join("\n");
}

function mainRows(effect: Effect): Row[] {
  const { opportunity, lastSeen } = effect;
  const seen = lastSeen ? `last seen ${day(lastSeen)}` : "never seen";
  return [
    ["before", describePeriod(effect.before)],
    ["after", describePeriod(effect.after)],
    ["a chance is", `${opportunity.description}${opportunity.edited ? " (set by you)" : ""}`],
    effect.source === "lesson"
      ? ["agents told", `${plural(effect.deliveries, "time")}, as a ${effect.type}; ${seen}`]
      : ["written in", `${effect.file}:${effect.line}, dated by ${effect.datedBy}; ${seen}`],
  ];
}

function offerRows(effect: Effect): Row[] {
  const offer = describeOffer(effect);
  const rows: Row[] = offer ? [["next", offer.advice], ...offer.commands.map((command): Row => ["", command])] : [];
  if (effect.source === "lesson" && effect.awaitingDeepScan > 0) {
    const times = plural(effect.awaitingDeepScan, "more time");
    rows.push(["also", `A model found it ${times}, which count once it has read the rest: toldyou scan --deep`]);
  }
  const unheard = effect.verdict === "not delivered";
  return unheard ? [["next", `See why with: toldyou show ${effect.id.slice(0, 8)}`], ...rows] : rows;
}
