import type { HandResult } from "../../deep/by-hand.ts";
import type { DeepReport, DeepResult } from "../../deep/deep-scan.ts";
import { describeExtent, describeOtherAgents, type Extent } from "../../deep/extent.ts";
import { fit } from "../../text/fit.ts";
import { plural } from "../../text/plural.ts";
import { oneLine, terminalSafe } from "../../text/terminal-safe.ts";

type Lines = (string | false | undefined)[];

const TROUBLE = {
  refused: "The model refused to answer a request.",
  "cut off": "A reply was cut off.",
  malformed: "A reply was not in the form asked for:",
};

export function deepText(result: DeepResult | HandResult, folder: string, columns: number): string {
  return linesOf(result, oneLine(folder), columns).filter(Boolean).join("\n");
}

function linesOf(result: DeepResult | HandResult, folder: string, columns: number): Lines {
  switch (result.status) {
    case "busy":
      return ["Another deep scan is running, so this one did nothing."];
    case "nothing to send":
      return ["Deep scan: nothing new to send.", unansweredLine(result.unanswered)];
    case "dry run":
      return [
        ...result.texts.map((text, index) => `--- request ${index + 1}\n${terminalSafe(text)}`),
        `Would send ${describeExtent(result)}.`,
        describeOtherAgents(result),
        laterLine(result),
      ];
    case "requests written":
      return result.requests.length > 0 ? waitingLines(result, folder) : ["Deep scan: nothing new to ask."];
    case "replies read":
      return [
        `Deep scan: read ${plural(result.replies, "reply")}, which gave ${plural(result.candidates.length, "new candidate")}.`,
        ...foundLines(result, columns),
        ...(result.requests.length > 0 ? waitingLines(result, folder) : []),
      ];
    default: {
      const { status, detail, candidates, inputTokens, outputTokens, unanswered } = result;
      const spent = `${plural(inputTokens, "token")} in and ${outputTokens.toLocaleString("en-US")} out`;
      return [
        `Deep scan: ${plural(candidates.length, "new candidate")}, for ${spent}.`,
        ...foundLines(result, columns),
        status !== "answered" && fit(`${TROUBLE[status]} ${detail ?? ""}`, 3 * columns),
        unansweredLine(unanswered),
        laterLine(result),
      ];
    }
  }
}

function foundLines(
  { candidates, unknownCitations }: Pick<DeepReport, "candidates" | "unknownCitations">,
  columns: number,
): Lines {
  return [
    ...candidates.map(({ id, summary }) => `  ${id}  ${fit(summary, columns - id.length - 4)}`),
    unknownCitations > 0 && `Ignored ${plural(unknownCitations, "citation")} of lines that were not sent.`,
  ];
}

function waitingLines({ requests }: HandResult, folder: string): Lines {
  return [
    `Waiting for a reply in ${folder}:`,
    ...requests.map(({ name }) => `  ${name}.txt`),
    "Give each to a model, and save its answer beside it with the ending .json. Then run:",
    `  toldyou scan --deep --replies ${/^[\w./-]+$/.test(folder) ? folder : JSON.stringify(folder)}`,
  ];
}

function unansweredLine(count: number): string | false {
  const what = plural(count, "prompt or command", "prompts and commands");
  return count > 0 && `No usable reply came for ${what}. To pay for another try: toldyou scan --deep --full`;
}

function laterLine({ waitingFamilies }: Extent): string | false {
  const what = plural(waitingFamilies, "older conversation");
  return waitingFamilies > 0 && `Left for the next deep scan, because of deep.maxInputTokens: ${what}.`;
}
