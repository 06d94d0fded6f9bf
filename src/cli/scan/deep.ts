import { apiKeyOf, type DeepResult, deepScan } from "../../deep/deep-scan.ts";
import type { Extent } from "../../deep/plan.ts";
import type { DeepReport } from "../../deep/report.ts";
import { readConfig } from "../../home/config.ts";
import { fit } from "../../text/fit.ts";
import { plural } from "../../text/plural.ts";
import { redact } from "../../text/redact.ts";
import { oneLine, terminalSafe } from "../../text/terminal-safe.ts";
import type { Context } from "../context.ts";

const RETRY = "toldyou scan --deep --full";
const TROUBLE = {
  refused: "The model refused to answer.",
  "cut off": "The reply was cut off; its whole rules were kept. If it was too long, raise deep.maxOutputTokens.",
  malformed: "The reply was not in the form asked for; its whole rules were kept.",
};

export interface RunDeepOptions {
  dryRun?: boolean;
  /** Print nothing. */
  quiet?: boolean;
  /** Also send the pitfalls that were paid for and got no fate. */
  retry?: boolean;
}

/** Whether a deep scan should follow a scan. `flag` is `--deep` or `--no-deep`; without one, the config decides. */
export function wantsDeepScan({ host, store, note }: Context, flag: boolean | undefined, quiet = false): boolean {
  if (flag !== undefined) return flag;
  if (!readConfig(store).deep.enabled) return false;
  const hasKey = apiKeyOf(host) !== undefined;
  if (!hasKey && !quiet) note("No deep scan: deep.enabled is on, but ANTHROPIC_API_KEY is not set.");
  return hasKey;
}

export async function runDeepScan(
  context: Context,
  { dryRun, quiet, retry }: RunDeepOptions = {},
): Promise<DeepResult> {
  const note = quiet ? undefined : context.note;
  const onSend = (extent: Extent) => note?.(`Sending ${described(extent)}.`);
  const result = await deepScan(context.host, context.store, { dryRun, retry, onSend, onWait: note });
  if (!quiet) context.print(linesOf(result, context.columns).filter(Boolean).join("\n"));
  return result;
}

function described({ pitfalls, families, estimatedTokens, model, baseUrl }: Extent): string {
  const what = `${plural(pitfalls, "pitfall")} of ${plural(families, "family")}`;
  return `${what}, about ${plural(estimatedTokens, "token")}, to ${oneLine(model)} at ${new URL(baseUrl).host}`;
}

function linesOf(result: DeepResult, columns: number): (string | false)[] {
  switch (result.status) {
    case "busy":
      return ["Another deep scan is running, so this one sent nothing."];
    case "nothing to send":
      return [
        `Deep scan: nothing to send${result.waitingFamilies > 0 ? " until a second family has new pitfalls" : ""}.`,
        result.unanswered > 0 && unansweredLine(result.unanswered),
      ];
    case "dry run": {
      const { system, messages, output_config, max_tokens } = result.request;
      return [
        `--- system\n${system}\n`,
        `--- user\n${terminalSafe(messages[0].content)}\n`,
        `--- format of the reply\n${JSON.stringify(output_config.format)}\n`,
        `Would send ${described(result)}, for a reply of at most ${plural(max_tokens, "token")}.`,
        laterLine(result),
      ];
    }
    default:
      return [...reportLines(result, columns), laterLine(result)];
  }
}

function reportLines(report: DeepReport, columns: number): (string | false)[] {
  const { status, candidates, duplicates, refused, unknownCitations, skipped, inputTokens, outputTokens } = report;
  const spent = `${plural(inputTokens, "token")} in and ${outputTokens.toLocaleString("en-US")} out`;
  return [
    `Deep scan: ${plural(candidates.length, "new candidate")}, for ${spent}.`,
    ...candidates.map(({ id, summary }) => `  ${id}  ${fit(summary, columns - id.length - 4)}`),
    status !== "answered" && TROUBLE[status],
    duplicates > 0 && `${plural(duplicates, "rule")} repeated a lesson or a candidate.`,
    ...refused.map(({ summary, reasons }) => fit(redact(`Not accepted (${reasons[0]}): ${summary}`), columns)),
    unknownCitations > 0 && `Ignored ${plural(unknownCitations, "citation")} of pitfalls that were not sent.`,
    skipped > 0 && unansweredLine(skipped),
  ];
}

function unansweredLine(count: number): string {
  return `The model skipped ${plural(count, "pitfall")}. To pay for another try: ${RETRY}`;
}

function laterLine({ waitingFamilies }: Extent): string | false {
  return waitingFamilies > 0 && `Left for the next deep scan: ${plural(waitingFamilies, "older family")}.`;
}
