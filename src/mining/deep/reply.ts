import { parse } from "jsonc-parser";
import * as z from "zod";
import { parseObject } from "../../text/parse-object.ts";
import type { Exchange } from "./exchanges.ts";

const REFERENCE_CHARS = 8;

/** How a pitfall is named to the model: enough of its id that one cannot be guessed. */
export const referenceTo = (moment: string) => moment.slice(0, REFERENCE_CHARS);

const texts = z.array(z.string());

// `pitfalls` is last, so that a rule which was cut off lacks it and is left out.
const ruleSchema = z.object({
  summary: z.string(),
  problem: z.string(),
  solution: z.string(),
  commandPatterns: texts,
  pathPatterns: texts,
  errorPatterns: texts,
  keywords: texts,
  pitfalls: texts,
});

const fateSchema = z.object({
  fate: z.enum([
    "existing lesson",
    "hidden before",
    "one family so far",
    "task-specific",
    "not the agent's fault",
    "honest failure",
    "routine order",
  ]),
  pitfalls: texts,
});

const replySchema = z.object({ rules: z.array(ruleSchema), others: z.array(fateSchema) });

export type ProposedRule = z.output<typeof ruleSchema>;
export type Reply = z.output<typeof replySchema>;
export type Ending = "answered" | "refused" | "cut off" | "malformed";

export function replyFormat(): Record<string, unknown> {
  const { $schema: _dialect, ...schema } = z.toJSONSchema(replySchema);
  return schema;
}

/** How an exchange ended, and whatever is whole in its reply. */
export function readReply({ stopReason, reply }: Exchange): Reply & { ending: Ending } {
  if (stopReason === "refusal") return { ending: "refused", rules: [], others: [] };
  if (stopReason === "schema_enforcement_failed") return { ending: "malformed", rules: [], others: [] };
  // A local server may ignore the format, and put the JSON in a fence.
  const json = reply.slice(Math.max(0, reply.indexOf("{")));
  const whole = replySchema.safeParse(parseObject(json.slice(0, json.lastIndexOf("}") + 1))).data;
  if (whole && stopReason === "end_turn") return { ending: "answered", ...whole };
  const { rules, others } = readableParts(json);
  return {
    ending: stopReason === "end_turn" ? "malformed" : "cut off",
    rules: validItems(ruleSchema, rules),
    others: validItems(fateSchema, others),
  };
}

function readableParts(json: string): { rules?: unknown; others?: unknown } {
  try {
    return parse(json) ?? {};
  } catch {
    // Nesting deep enough to exhaust the stack.
    return {};
  }
}

function validItems<Item>(schema: z.ZodType<Item>, list: unknown): Item[] {
  return Array.isArray(list) ? list.flatMap((item) => schema.safeParse(item).data ?? []) : [];
}

/** The ids of the pitfalls that were sent, and got no fate. */
export function unanswered(exchange: Exchange): string[] {
  const { rules, others } = readReply(exchange);
  const cited = new Set([...rules, ...others].flatMap(({ pitfalls }) => pitfalls));
  return exchange.pitfalls.filter((id) => !cited.has(referenceTo(id)));
}
