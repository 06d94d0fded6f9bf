import { diagnose } from "../../../src/mining/mistakes/diagnose.ts";

let count = 0;

function call(text, fields) {
  count++;
  const tool = text === "EDIT" ? "edit" : "shell";
  const place = { family: `family ${count}`, project: "shop", agent: "claude-code", cwd: "/shop", sessionCwd: "/shop" };
  const result = { outcome: "ok", error: "", exitCode: 0, escalated: false };
  return {
    id: `call ${count}`,
    step: count,
    time: count,
    response: null,
    tool,
    name: "Bash",
    text,
    ...place,
    ...result,
    ...fields,
  };
}

/** Diagnoses a failed command that these successful ones followed. `EDIT` stands for an edit. */
export function diagnosed(command, error, next = [], fields = {}) {
  const failed = call(command, { outcome: "failed", exitCode: 1, error, ...fields });
  const after = next.map((later) =>
    typeof later === "string" ? call(later, { cwd: failed.cwd }) : call(later.text, later),
  );
  return diagnose({ call: failed, after });
}
