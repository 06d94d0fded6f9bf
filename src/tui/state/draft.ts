import { isDeepStrictEqual } from "node:util";
import type { Wording } from "../../deep/rewrite.ts";
import { CHECK_LISTS, mapCheck } from "../../lessons/check.ts";
import {
  isFirm,
  type Lesson,
  labelledTriggers,
  type Rule,
  ruleOf,
  TRIGGER_KINDS,
  TRIGGER_LABELS,
} from "../../lessons/lesson.ts";
import { parseOpportunity } from "../../lessons/opportunity-text.ts";
import { withoutOldRule } from "../../lessons/reword.ts";
import type { AuditedRule } from "../../rules/rule-audit.ts";
import type { Waiting } from "../data/waiting.ts";
import { type Action, all } from "./action.ts";
import { lineOf } from "./edit-line.ts";
import type { Draft, Own } from "./state.ts";

export interface TextField {
  id: string;
  group: "wording" | "trigger" | "check" | "opportunity";
  label: string;
  value: string;
  /** The rule with this text in the field. Throws if the text cannot be read. */
  filled(text: string): Rule;
}

const WORDING = ["summary", "problem", "solution"] as const;

export function candidateDraft(candidate: Waiting): Draft {
  return { of: { candidate }, original: candidate.rule, rule: candidate.rule };
}

/** A model's wording is held to the same rules as mined wording, so it counts as the original. */
export function rewrittenDraft(candidate: Waiting, wording: Wording): Draft {
  return candidateDraft({ ...candidate, rule: { ...candidate.rule, ...wording } });
}

export function ownDraft(own: Own, rule: Rule): Draft {
  return { of: { own }, original: rule, rule };
}

export function blankDraft(): Draft {
  const rule = ruleOf({
    summary: "",
    problem: "The user does not want to have to say this.",
    solution: "",
    type: "protocol",
  });
  return ownDraft(
    { ids: [], basis: { candidate: "", kind: "instruction", summary: "", signature: "", moments: [] } },
    rule,
  );
}

export function writtenDraft(written: AuditedRule): Draft {
  return { of: { written }, original: written.draft, rule: written.draft };
}

export function lessonDraft(lesson: Lesson, changes: Partial<Rule> = {}): Draft {
  const original = ruleOf(lesson);
  return { of: { lesson: lesson.id }, original, rule: { ...original, ...changes } };
}

/** Opens the form. If the draft has no solution, the typing of that begins. */
export function openDraft(draft: Draft): Action {
  const opening = { type: "start-draft", draft, at: "form" } as const;
  if (draft.rule.solution !== "") return opening;
  return all(opening, {
    type: "start-typing",
    typing: { into: "field", field: "solution", before: draft.rule, ...lineOf("") },
  });
}

export function isChanged({ original, rule, unreadable }: Draft): boolean {
  return unreadable !== undefined || !isDeepStrictEqual(ruleOf(original), ruleOf(rule));
}

/** Mined wording is held to stricter rules than a person's own. */
export function isReworded({ original, rule }: Draft): boolean {
  return WORDING.some((name) => original[name] !== rule[name]);
}

/** Whether saving would stop an agent in ways that the person has not been shown. */
export function needsConfirming({ original, rule }: Draft): boolean {
  const reach = ({ type, triggers, check, scopes, stacks, agents }: Rule) => ({
    type,
    triggers,
    check,
    scopes,
    stacks,
    agents,
  });
  return isFirm(rule) && !isDeepStrictEqual(reach(original), reach(rule));
}

/** Each list has one field for each of its entries, and an empty one that adds another. */
export function textFields(rule: Rule): TextField[] {
  const wording = WORDING.map(
    (id): TextField => ({
      id,
      group: "wording",
      label: id,
      value: rule[id],
      filled: (text) => withoutOldRule(rule, { ...rule, [id]: text }),
    }),
  );
  const triggers = TRIGGER_KINDS.flatMap((kind) =>
    listFields("trigger", TRIGGER_LABELS[kind], rule.triggers[kind] ?? [], (list) => {
      const { [kind]: _, ...others } = rule.triggers;
      return { ...rule, triggers: list.length > 0 ? { ...others, [kind]: list } : others };
    }),
  );
  const opportunity = listFields("opportunity", "chance", opportunityParts(rule), (parts) =>
    ruleOf({ ...rule, opportunity: parts.length > 0 ? parseOpportunity(parts) : undefined }),
  );
  const check = (rule.type === "check" ? CHECK_LISTS : []).flatMap((name) =>
    listFields("check", name, rule.check?.[name] ?? [], (list) => ({
      ...rule,
      check: mapCheck(rule.check ?? {}, (others, one) => (one === name ? list : others)),
    })),
  );
  return [...wording, ...check, ...triggers, ...opportunity];
}

function listFields(group: TextField["group"], label: string, list: string[], set: (list: string[]) => Rule) {
  return [...list, ""].map(
    (value, index): TextField => ({
      id: `${label} ${index}`,
      ...{ group, label, value },
      filled: (text) => set(list.toSpliced(index, 1, text).filter((one) => one.trim())),
    }),
  );
}

function opportunityParts({ opportunity }: Rule): string[] {
  if (!opportunity) return [];
  const parts = labelledTriggers(opportunity).map((part) => part.join(":"));
  return parts.length > 0 ? parts : ["prompts"];
}
