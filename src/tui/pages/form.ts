import type { Rule } from "../../lessons/lesson.ts";
import { describeScope } from "../../lessons/scope.ts";
import { field, hanging, LABEL_CELLS, open, type Row, section } from "../lines/rows.ts";
import { CARET, dim, span, withCaret } from "../lines/span.ts";
import { isChanged, type TextField, textFields } from "../state/draft.ts";
import { lineOf } from "../state/edit-line.ts";
import type { Choosing, Draft, Typing } from "../state/state.ts";
import { withEvidence } from "./own-lesson.ts";
import type { Page, Scene } from "./page.ts";
import { TYPE_MEANINGS } from "./rule-rows.ts";

export function formPage(scene: Scene, draft: Draft): Page {
  const {
    state: { typing },
    width,
  } = scene;
  // While a list's entry is being typed, the list must not grow or shrink under the cursor.
  const rule = typing?.into === "field" ? typing.before : draft.rule;
  const isOwn = "own" in draft.of;
  // Of a lesson that the person starts, the solution is what they came to write, and the summary follows it.
  const fields = textFields(rule).sort(
    (a, b) => Number(isOwn && b.id === "solution") - Number(isOwn && a.id === "solution"),
  );
  const group = (name: TextField["group"]) =>
    fields.filter((one) => one.group === name).flatMap((one) => textRows(one, rule, typing, width));
  const choice = (what: Choosing, value: string) => field(what, value, width, 2, open({ name: "choose", what }));
  const rows = [
    ...group("wording"),
    ...choice("type", `${rule.type}: ${TYPE_MEANINGS[rule.type]}`),
    ...choice("priority", `${rule.priority} of 10: higher is told first`),
    ...section(
      "Check",
      group("check"),
      rule.check?.atFinish === false
        ? "only before these commands"
        : rule.check?.all
          ? "all of ran and changed are needed"
          : "ran or changed is enough",
    ),
    ...section("Where", [
      ...choice("scope", describeScope(rule)),
      ...choice("stacks", rule.stacks.join(", ") || "any language or tool"),
      ...choice("agents", rule.agents.join(", ") || "any"),
    ]),
    ...section("Triggers", group("trigger"), "any match tells the agent"),
    ...section("A chance to break it", group("opportunity"), "what its effect is measured against"),
  ];
  const caret = rows.findIndex(({ spans }) => spans.some(({ tone }) => tone === CARET.tone));
  const name = isOwn ? "New lesson" : `Edit the ${"candidate" in draft.of ? "candidate" : "lesson"}`;
  const savable = isOwn ? withEvidence(scene, draft).savable : undefined;
  const isAsking = typing?.into === "field" && typing.field === "solution" && typing.before.solution === "";
  const resting = isOwn
    ? "The agent is told the solution. Enter changes the selected field."
    : "Enter changes the selected field.";
  const isFromPrompt = "own" in draft.of && draft.of.own.ids.length > 0 && draft.of.own.basis.kind !== "mistake";
  const question = isFromPrompt
    ? "That does not read as a rule. Type what the agent should do, then Enter, a."
    : "What should the agent do? Type it, then press Enter, then a.";
  const whileTyping = isAsking ? question : "Ctrl-U clears the text, and Ctrl-W a word.";
  return {
    title: `${name}${isOwn || isChanged(draft) ? " (not saved)" : ""}`,
    savable,
    loading: isOwn && !savable,
    rows,
    follow: caret < 0 ? undefined : caret,
    isTyping: caret >= 0,
    status: caret < 0 ? resting : whileTyping,
  };
}

function textRows(
  { id, group, label, value }: TextField,
  rule: Rule,
  typing: Typing | undefined,
  width: number,
): Row[] {
  const action = {
    type: "start-typing",
    typing: { into: "field", field: id, before: rule, ...lineOf(value) },
  } as const;
  const blank = group === "opportunity" && !rule.opportunity ? "automatic; or command:REGEX" : "add…";
  const typed = typing?.into === "field" && typing.field === id ? typing : undefined;
  const text = typed ? withCaret(typed) : [value ? span(value) : dim(blank)];
  return hanging(dim(label), LABEL_CELLS, text, width, undefined, action);
}
