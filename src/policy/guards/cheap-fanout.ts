import type { GuardsSettings } from "../../home/settings/guards.ts";
import type { GuardCall, GuardFacts, Verdict } from "./guard.ts";
import { holding, opening } from "./prompt/any-of.ts";
import { clausesOf } from "./prompt/clauses.ts";

const LOOKS = opening(
  "find search locate explore list look_(?:for|up|at|through) grep map survey scan count read summari[sz]e research",
);
const CHANGES = opening(
  "write edit fix implement create add update change modify refactor rename remove delete apply commit push install save run build generate",
);
// These tasks only read too, but a smaller model would do them worse.
const JUDGES = holding("review audit verify design plan debug diagnose evaluate assess critique");

export function cheapFanout(
  { model, readOnlyTypes }: GuardsSettings["cheapFanout"],
  { input }: GuardCall,
  { agent, partial }: GuardFacts,
): Verdict | undefined {
  // Codex takes a changed input only together with an approval, and Pi has no sub-agents.
  if (agent !== "claude-code" || !input || input.model || input.resume) return undefined;
  const type = String(input.subagent_type ?? "general-purpose").toLowerCase();
  if (!["explore", ...readOnlyTypes].some((name) => name.toLowerCase() === type)) {
    if (type !== "general-purpose" || !onlyLooks(String(input.description ?? ""), String(input.prompt ?? "")))
      return undefined;
    if (partial) return { kind: "cannot-tell", reason: "The history keeps only the start of a sub-agent's task." };
  }
  return { kind: "rewrite", input: { ...input, model }, reason: `A read-only sub-agent goes to ${model}.` };
}

function onlyLooks(description: string, task: string): boolean {
  const orders = clausesOf(`${description}\n${task}`).filter(({ mood }) => mood === "order");
  const [first] = orders;
  if (!first || !LOOKS.test(first.text) || JUDGES.test(description.toLowerCase())) return false;
  return !orders.some(({ text }) => CHANGES.test(text) || JUDGES.exec(text)?.index === 0);
}
