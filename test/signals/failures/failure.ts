import { failuresOf } from "../../../src/signals/failures/failures-of.ts";

let count = 0;

/** A shell call that worked. `EDIT` stands for an edit. */
export function call(text, fields = {}) {
  count++;
  const tool = text === "EDIT" ? "edit" : "shell";
  return {
    id: `call ${count}`,
    kind: "call",
    time: count,
    tool,
    text,
    cwd: "/shop",
    outcome: "ok",
    error: "",
    ...fields,
  };
}

/** A failed command that the calls `next` followed, in a conversation of its own. */
export function failure(command, error, next = [], { agent = "claude-code", project = "shop", ...fields } = {}) {
  const exitCode = /not found$|command not found/.test(error) ? 127 : 1;
  const failed = call(command, { outcome: "failed", exitCode, error, ...fields });
  const after = next.map((later) =>
    typeof later === "string" ? call(later, { cwd: failed.cwd }) : call(later.text, later),
  );
  const [found] = failuresOf([failed, ...after], { agent, cwd: "/shop" });
  return { ...found, family: `family ${count}`, project, agent };
}
