import { rmSync } from "node:fs";
import type { Host, Store } from "../home/home.ts";
import { editInEditor } from "../lessons/editor.ts";
import { ruleOf } from "../lessons/lesson.ts";
import { parseRule } from "../lessons/parse-rule.ts";
import { withoutOldRule } from "../lessons/reword.ts";
import { withScopeNames } from "../lessons/scope.ts";
import { messageOf } from "../text/user-error.ts";
import { type Action, all } from "./state/action.ts";
import type { Draft } from "./state/state.ts";

/** Runs $EDITOR on the draft. Text that cannot be read is kept, and is what the editor opens on the next time. */
export function editOutside(store: Store, { rule, unreadable }: Draft, host: Host): Action {
  const text = unreadable ?? `${JSON.stringify(withScopeNames(ruleOf(rule)), null, 2)}\n`;
  const { file, saved } = editInEditor(store, `draft-${process.pid}.json`, text, host);
  rmSync(file, { force: true });
  const read = readRule(saved);
  if (!Array.isArray(read)) return { type: "redraft", rule: withoutOldRule(rule, read) };
  const notice = { text: `E reopens your text, which cannot be read: ${read.join("; ")}`, tone: "bad" } as const;
  return all({ type: "redraft", rule, unreadable: saved }, { type: "notice", notice });
}

function readRule(text: string) {
  try {
    return parseRule(JSON.parse(text));
  } catch (error) {
    return [messageOf(error)];
  }
}
