import { once } from "es-toolkit";
import { type Happening, paragraphs, type Reply } from "./adapters/event.ts";
import { lessonsOnFailure } from "./find-lessons.ts";
import { sayLessons } from "./say-lessons.ts";
import { callAt, harmless, type Situation } from "./situation.ts";

/** A call has ended. For most calls there is nothing to do, so the shell parser is loaded only when it is needed. */
export async function onResult(situation: Situation, result: Happening & { kind: "result" }): Promise<Reply> {
  const { host, index, hintsAfterCall } = situation;
  const outcome = once(() => (typeof result.outcome === "string" ? result.outcome : result.outcome()));
  const call = once(() => callAt(situation, result.call()));
  if (index.section("checks").length > 0) {
    await harmless(host, async () =>
      (await import("./follow-checks.ts")).noteResult(situation, call(), result.output, outcome),
    );
  }
  const hints =
    hintsAfterCall && index.lessonCount > 0
      ? await harmless(host, async () => (await import("./on-call.ts")).hintsOn(situation, call()))
      : undefined;
  const lessons = result.outcome === "ok" ? [] : lessonsOnFailure(situation, result.output);
  // Where nothing tells how the call ended, the matching error text has to do.
  const failed = lessons.length > 0 && (outcome() === "failed" || outcome() === "unknown");
  const fixes = failed ? await sayLessons(situation, "failure", lessons, hints?.context) : undefined;
  return { context: paragraphs(hints?.context, fixes?.context) };
}
