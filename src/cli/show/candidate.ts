import chalk from "chalk";
import { checkProposer } from "../../backtest/checks/propose-check.ts";
import type { History } from "../../history/history.ts";
import { findMoments, momentText, type StoredMoment } from "../../history/moments.ts";
import { describeCheck } from "../../lessons/check.ts";
import { ruleFields } from "../../lessons/versions.ts";
import type { Candidate } from "../../mining/candidate.ts";
import { shownError } from "../../shell/output.ts";
import { day } from "../../text/day.ts";
import { fit } from "../../text/fit.ts";
import { oneLine } from "../../text/terminal-safe.ts";
import { candidateFacts } from "../candidate-text.ts";
import { labelled } from "../labelled.ts";
import type { Shown } from "./shown.ts";

export async function showCandidate(history: History, candidate: Candidate, columns: number): Promise<Shown> {
  const { id, evidence, fixes, exceptions, why, faults } = candidate;
  const ids = [...evidence.map((moment) => moment.id), ...fixes.map(({ fix }) => fix), ...exceptions];
  const moments = new Map((await findMoments(history, ids)).map((moment) => [moment.id, moment]));
  const fixOf = new Map(fixes.map(({ failed, fix }) => [failed, moments.get(fix)]));

  function momentLines(moment: StoredMoment | undefined): string[] {
    if (!moment) return [];
    const fix = fixOf.get(moment.id);
    const error = moment.error && shownError(moment.error);
    const texts = [momentText(moment), error && `failed: ${error}`, fix && `fixed by: ${momentText(fix)}`];
    return [
      chalk.dim(
        `${moment.id.slice(0, 8)}  ${oneLine(`${day(moment.at)}, ${moment.project}, ${moment.file}:${moment.line}`)}`,
      ),
      ...texts.flatMap((text) => (text ? `  ${fit(text, columns - 2)}` : [])),
    ];
  }
  const section = (title: string, members: string[]) =>
    members.length > 0 ? ["", chalk.bold(title), ...members.flatMap((member) => momentLines(moments.get(member)))] : [];

  const toMend = candidate.needsFix
    ? `Say what to do instead: toldyou promote --ids ${id} --fix "…"`
    : faults.join("; ");
  const { command } = candidate;
  const wording: (readonly [string, string])[] = command
    ? [
        ["name", command.name],
        ["request", candidate.solution],
        ["arguments", command.examples.join("; ")],
      ]
    : ruleFields(candidate);
  const check = command ? undefined : (await checkProposer(history)(candidate))?.check;
  const asCheck = check ? `${describeCheck(check)}. To turn it on: toldyou promote --ids ${id} --type check` : "";
  const fields = [...wording, ["as a check", asCheck], ["why", why.join("; ")], ["to mend", toMend]] as const;
  return {
    json: { is: "candidate", ...candidate, check },
    lines: [
      chalk.bold(`Candidate ${id}`),
      chalk.dim(candidateFacts(candidate)),
      ...fields.flatMap(([name, value]) => (value ? labelled(name, oneLine(value), columns) : [])),
      ...section(
        "Evidence",
        evidence.map((moment) => moment.id),
      ),
      ...section("Asked for the opposite", exceptions),
      "",
      chalk.dim(`To take a wrong one out: toldyou evidence remove ${id} MOMENT`),
    ],
  };
}
