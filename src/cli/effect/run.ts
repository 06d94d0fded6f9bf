import type { Effect } from "../../effect/effect.ts";
import { measureEffects } from "../../effect/measure.ts";
import type { Filter } from "../../history/filter.ts";
import type { Lesson } from "../../lessons/lesson.ts";
import type { Context } from "../context.ts";
import { readFiltered } from "../read-filtered.ts";

export function readEffects(context: Context, filter: Filter, only?: Lesson[]): Promise<Effect[]> {
  return readFiltered(context, filter, (history) => measureEffects(history, context.store, context.host, filter, only));
}
