import type { History } from "../history/history.ts";
import type { Store } from "../home/home.ts";
import { type CheckedReply, checkReply } from "../mining/deep/check-reply.ts";
import type { Exchange } from "../mining/deep/exchanges.ts";
import { type Ending, readReply, unanswered } from "../mining/deep/reply.ts";
import { readQueue } from "../queue/queue.ts";

/** What came of one request. */
export interface DeepReport extends Pick<CheckedReply, "refused" | "unknownCitations"> {
  status: Ending;
  /** As the server counted them. */
  inputTokens: number;
  outputTokens: number;
  /** The rules that joined the queue. */
  candidates: { id: string; summary: string }[];
  /** The sound rules that a lesson, a hidden candidate or a better candidate says already. */
  duplicates: number;
  /** The pitfalls to which the model gave no fate. */
  skipped: number;
}

export async function reportOn(history: History, store: Store, exchange: Exchange): Promise<DeepReport> {
  const { drafts, refused, unknownCitations } = await checkReply(history, exchange);
  const signatures = new Set(drafts.map(({ signature }) => signature));
  const candidates = (await readQueue(history, store)).candidates
    .filter(({ kind, signature }) => kind === "deep" && signatures.has(signature))
    .map(({ id, summary }) => ({ id, summary }));
  return {
    status: readReply(exchange).ending,
    inputTokens: exchange.inputTokens,
    outputTokens: exchange.outputTokens,
    candidates,
    duplicates: drafts.length - candidates.length,
    refused,
    unknownCitations,
    skipped: unanswered(exchange).length,
  };
}
