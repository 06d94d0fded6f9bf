import { uniqBy } from "es-toolkit";
import type { Effect } from "../../effect/effect.ts";
import type { Lesson } from "../../lessons/lesson.ts";
import type { IdleLesson } from "../../team/with-team.ts";
import { matches, open, type Row } from "../lines/rows.ts";
import { apart, cell, dim, type Span, span } from "../lines/span.ts";
import { lastSeen, verdictSpan } from "./effect-rows.ts";
import { lazyRows, message, noMatch, type Page, pending, type Scene } from "./page.ts";

const TITLE = "Lessons";
const VERDICT_CELLS = 14;
const DAY_CELLS = 10;
const MIN_WIDTH_FOR_TYPE = 70;

type Entry = { lesson: Lesson | IdleLesson; effect?: Effect } | { lesson?: undefined; effect: Effect };

/** The lessons, latest first, then a team's, and then the rules in instruction files. No key here reorders them. */
export function lessonsPage(scene: Scene): Page {
  const { state, view, ask, width } = scene;
  const asked = ask("effects", {});
  const effects = new Map(asked.value?.map((effect) => [effect.id, effect]));
  const reach = ask("reach", {}).value ?? {};
  const { inForce = [], idle = [] } = ask("team", {}).value ?? {};
  const shared = uniqBy([...inForce, ...idle], ({ id }) => id);
  const entries: Entry[] = [
    ...[...state.decisions.lessons.toReversed(), ...shared].map((lesson) => ({
      lesson,
      effect: effects.get(lesson.id),
    })),
    ...(asked.value ?? []).filter(({ source }) => source === "file").map((effect) => ({ effect })),
  ];
  if (entries.length === 0 && !asked.value && !asked.error) return pending(TITLE, width, asked);
  if (entries.length === 0) {
    const next = "Press n to write one, 2 to accept a drafted one, or L on any prompt.";
    return message(TITLE, width, "You have no lessons yet.", next);
  }
  const listed = entries.filter(({ lesson, effect }) =>
    matches(
      view.search,
      ...(lesson ? [lesson.summary, lesson.solution, lesson.type, lesson.status] : [effect.summary]),
      effect ? verdictSpan(effect).text : "",
    ),
  );
  if (listed.length === 0) return noMatch(TITLE, scene);
  const columns = (summary: Span[], type: string, verdict: Span, seen: string) => {
    const kind = width >= MIN_WIDTH_FOR_TYPE ? [dim(type.padEnd(9))] : [];
    return apart(summary, [...kind, ...cell([verdict], VERDICT_CELLS), dim(seen.padStart(DAY_CELLS + 1))], width);
  };
  const rowOf = ({ lesson, effect }: Entry): Row => {
    const retired = lesson?.status === "retired";
    const offer = effect?.source === "lesson" && !retired ? effect.offer : null;
    const { id, summary } = lesson ?? effect;
    const status = idle.find((one) => one.id === id)?.status ?? (retired && "retired");
    const verdict = status ? dim(status) : effect ? verdictSpan(effect) : dim(asked.error ? "" : "…");
    const name = [
      span(!retired && reach[id]?.reachable === false ? "! " : "", "bad"),
      span(offer ? "→ " : "", "notable"),
      dim(lesson?.team ? "team: " : ""),
      span(summary, retired ? "dim" : undefined),
    ];
    return {
      spans: columns(name, lesson?.type ?? "written", verdict, effect ? lastSeen(effect) : ""),
      action: open({ name: lesson ? "lesson" : "written", id }),
      subject: { lesson: state.decisions.lessons.find((own) => own === lesson), offer },
    };
  };
  return {
    title: TITLE,
    pinned: [{ spans: columns([dim("rule")], "type", dim("did it work?"), "last seen") }],
    rows: lazyRows(listed, rowOf),
    isList: true,
    status: asked.error ?? "→ has a suggestion · ! reaches no agent · Enter says why",
  };
}
