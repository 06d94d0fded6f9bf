import chalk from "chalk";
import type { History } from "../../history/history.ts";
import { conversationAround, groundsOf, momentText, type Prompt, type StoredMoment } from "../../history/moments.ts";
import { dayAndTime } from "../../text/day.ts";
import { fit } from "../../text/fit.ts";
import { oneLine, terminalSafe } from "../../text/terminal-safe.ts";
import { labelled } from "../labelled.ts";
import type { Shown } from "./shown.ts";

const NEIGHBOURS = 5;
const SPEAKERS = { prompt: "you", automated: "program", message: "agent", interrupt: "you", skill: "skill" };

export async function showMoment(history: History, id: string, columns: number): Promise<Shown> {
  const conversation = await conversationAround(history, id, NEIGHBOURS, NEIGHBOURS);
  const moment = conversation.find((one) => one.id === id) as StoredMoment;
  const [prompt] = await history.query<Prompt>("show/verdicts", { id });
  const fields = [
    ["where", `${moment.project}, ${moment.agent}, ${dayAndTime(moment.at)}`],
    ["session", moment.session],
    ["conversation", moment.family],
    ["verdict", prompt && verdictText(prompt)],
    ["outcome", moment.outcome && `${moment.outcome}${moment.exitCode ? `, exit code ${moment.exitCode}` : ""}`],
    ["text", momentText(moment)],
    ["error", moment.error],
  ] as const;
  const neighbours = conversation.map((one) => {
    const speaker =
      one.kind === "call"
        ? `${one.tool}${one.outcome === "ok" || one.outcome === "unknown" ? "" : ` (${one.outcome})`}`
        : SPEAKERS[one.kind];
    const line = `${one.id === id ? ">" : " "} ${one.id.slice(0, 8)}  ${fit(`${speaker}: ${momentText(one)}`, columns - 12)}`;
    return one.id === id ? chalk.bold(line) : line;
  });
  return {
    json: { is: "moment", ...moment, ...prompt, conversation },
    lines: [
      chalk.bold(`Moment ${id}, ${moment.kind}`),
      oneLine(`${moment.file}:${moment.line}`),
      ...fields.flatMap(([name, value]) => (value ? labelled(name, terminalSafe(value), columns) : [])),
      "",
      ...neighbours,
    ],
  };
}

function verdictText(prompt: Prompt): string {
  const { verdict, repeat, judge, score } = prompt;
  const grounds = [...(judge === "offline" ? [`score ${score?.toFixed(2)}`] : []), ...groundsOf(prompt)].join("; ");
  return `${verdict}${repeat ? ", a repeat" : ""} (${grounds})`;
}
