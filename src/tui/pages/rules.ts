import { basename } from "node:path";
import { describeRule, describeTotals, namer } from "../../rules/describe.ts";
import { type AuditedRule, type RuleMoment, STATUSES, type Status } from "../../rules/rule-audit.ts";
import { plural } from "../../text/plural.ts";
import { BLANK, hanging, matches, open, paragraph, type Row, section } from "../lines/rows.ts";
import { apart, cell, dim, type Span, span, type Tone } from "../lines/span.ts";
import type { Owner } from "../state/state.ts";
import { asEvidence, momentRow } from "./moment-row.ts";
import { lazyRows, message, noMatch, type Page, pending, type Scene } from "./page.ts";

const TITLE = "Rules";
const STATUS_CELLS = 8;
const COUNT_CELLS = 12;
const LABEL_CELLS = 13;
const LATEST_MOMENTS = 8;
const TONES: Record<Status, Tone> = { broken: "bad", kept: "good", unused: "notable", unknown: "dim" };

function askRules({ ask, state }: Scene) {
  // The demo shows nothing of the person's own.
  return ask("rules", { here: !state.throwAway });
}

/** The rules of all instruction files, the most broken first. */
export function rulesPage(scene: Scene): Page {
  const { view, width } = scene;
  const asked = askRules(scene);
  if (!asked.value) return pending(TITLE, width, asked);
  const { rules, unreadable } = asked.value;
  const faults = unreadable.map(({ file, fault }) => `${file} was not read: ${fault}.`);
  if (rules.length === 0) {
    const next = "This tab shows which lines of your CLAUDE.md, AGENTS.md and the like are kept.";
    return message(TITLE, width, "No written rule was found where your sessions ran.", next, ...faults);
  }
  const listed = rules
    .filter(({ text, status, file }) => matches(view.search, text, status, file))
    .sort(
      (one, other) =>
        STATUSES.indexOf(one.status) - STATUSES.indexOf(other.status) || other.evidence.length - one.evidence.length,
    );
  if (listed.length === 0) return noMatch(TITLE, scene);
  const columns = (status: Span, text: Span[], count: string) =>
    apart([...cell([status], STATUS_CELLS), ...text], [dim(count.padStart(COUNT_CELLS))], width);
  const rowOf = (rule: AuditedRule): Row => {
    const { id, status, text, evidence, chances, tokens, contradicts, repeats, gone, unread } = rule;
    const hasNote = [contradicts, repeats, gone, unread].flat().length > 0;
    const count = chances > 0 ? `${evidence.length} of ${chances}` : status === "unused" ? plural(tokens, "token") : "";
    return {
      spans: columns(span(status, TONES[status]), [span(hasNote ? "! " : "", "notable"), span(text)], count),
      action: open({ name: "rule", id }),
      subject: { rule },
    };
  };
  return {
    title: describeTotals(rules),
    pinned: [{ spans: columns(dim("status"), [dim("rule")], "broken") }],
    rows: lazyRows(listed, rowOf),
    isList: true,
    status: faults[0] ?? "! contradicts, repeats, is stale or is not read · Enter says why",
  };
}

export function rulePage(scene: Scene, id: string): Page {
  const { width, state } = scene;
  const asked = askRules(scene);
  if (!asked.value) return pending("Rule", width, asked);
  const rule = asked.value.rules.find((one) => one.id === id);
  if (!rule) return message("Rule", width, "This rule is no longer in its file.", "Esc goes back.");
  const listOf = (title: string, ids: string[], text: string, of?: Owner & { isDoubtful: boolean }): Row => ({
    spans: [span(text, "accent")],
    action: open({ name: "moments", title, source: { ids }, asOf: state.stamps, of }),
  });
  const momentRows = (title: string, moments: RuleMoment[], isDoubtful: boolean) => {
    const of = { of: rule.id, isDoubtful };
    const latest = moments.slice(-LATEST_MOMENTS).reverse();
    const ids = moments.map((moment) => moment.id);
    return section(title, [
      ...latest.map((moment) =>
        asEvidence(momentRow(moment, dim(moment.kind === "call" ? "" : "you: ")), {
          ...of,
          moment: moment.id,
          text: moment.text,
          counts: !isDoubtful,
        }),
      ),
      ...(moments.length > latest.length ? [listOf(title, ids, `all ${moments.length}`, of)] : []),
    ]);
  };
  const facts: [string, string][] = [
    ["file", `${rule.file}:${rule.line}`],
    ...describeRule(rule, namer(asked.value.rules)),
  ];
  const { followed } = rule;
  const rows = [
    ...paragraph(span(rule.text, "bold"), width),
    ...paragraph([span(rule.status, TONES[rule.status]), span(`: ${rule.reason}`)], width),
    BLANK,
    ...facts.flatMap(([label, value]) => hanging(dim(label), LABEL_CELLS, [span(value)], width)),
    ...momentRows("Broken", rule.evidence, false),
    ...momentRows("May have been broken", rule.doubtful, true),
    ...section(
      "Followed",
      followed.length > 0 ? [listOf("Followed", followed, `the latest ${plural(followed.length, "call")}`)] : [],
    ),
  ];
  const status = `To correct its test: toldyou rules test ${rule.id}`;
  return { title: `${basename(rule.file)}:${rule.line} · ${rule.id}`, rows, start: 0, subject: { rule }, status };
}
