import type { Recorder } from "../../recorder.ts";
import { tokenSum } from "../../token-sum.ts";
import type { Reply } from "../../transcript.ts";
import type { RolloutKeys } from "./keys.ts";
import type { Payload } from "./row.ts";

/** A response has no id. Its messages and calls are those since the last count of tokens. */
export function codexUsage(recorder: Recorder, keys: RolloutKeys) {
  let lastTotal: number | undefined;
  const unbilled: Reply[] = [];

  return {
    bill(reply: Reply | undefined): void {
      if (reply) unbilled.push(reply);
    },

    /** The running total is repeated often; only a new one stands for a new response. */
    tokenCount({ info }: Payload, model: string | undefined): void {
      const { total_token_usage: total, last_token_usage: last } = info ?? {};
      const sum = total?.total_tokens ?? tokenSum(total?.input_tokens, total?.output_tokens);
      if (!last || sum === lastTotal) return;
      lastTotal = sum;
      const key = keys.inTurn(String(sum));
      const cachedTokens = last.cached_input_tokens ?? 0;
      const inputTokens = (last.input_tokens ?? 0) - cachedTokens;
      recorder.usage(key, model, { inputTokens, cachedTokens, outputTokens: last.output_tokens });
      for (const reply of unbilled.splice(0)) reply.response = recorder.responseId(key);
    },
  };
}
