import { applyingKeys } from "../keys/action-for.ts";
import { layoutOf } from "../layout.ts";
import { apart, clip, dim, type Span, span, spansWidth } from "../lines/span.ts";
import { type State, TABS } from "../state.ts";

const ALWAYS_SHOWN = ["?", "q"];

export function tabBar({ tab, queue, decisions, throwAway, size }: State): Span[] {
  const active = decisions.lessons.filter(({ status }) => status === "active");
  const counts = { audit: 0, review: queue?.candidates.length, lessons: active.length };
  const tabs = TABS.map((name, index) => {
    const count = counts[name] ? ` (${counts[name].toLocaleString("en-US")})` : "";
    const label = `${index + 1} ${name.charAt(0).toUpperCase()}${name.slice(1)}${count}`;
    return name === tab ? span(`[${label}]`, "heading") : span(` ${label} `);
  });
  const corner = throwAway ? span("decisions will not be kept ", "notable") : dim("toldyou ");
  return apart([span(" "), ...tabs], [corner], size.columns);
}

export function statusBar(state: State): Span[] {
  const { typing, notice, waiting, size } = state;
  const line = (...spans: Span[]) => clip([span(" "), ...spans], size.columns);
  if (notice) return line(span(`${notice.tone === "good" ? "✓" : "✗"} ${notice.text}`, notice.tone));
  if (typing?.into === "search") {
    return line(
      span(`/${typing.text.slice(0, typing.caret)}`),
      span("▏", "accent"),
      span(typing.text.slice(typing.caret)),
    );
  }
  return line(waiting ? span(waiting, "notable") : dim(layoutOf(state).main.page.status ?? ""));
}

/** As many of the keys that apply as there is room for. The help has them all. */
export function keyBar(state: State): Span[] {
  const hints = applyingKeys(state).map(({ key, label }) => ({
    key,
    spans: [span(` ${key} `, "heading"), span(`${label} `)],
  }));
  const last = hints.filter(({ key }) => ALWAYS_SHOWN.includes(key)).flatMap(({ spans }) => spans);
  let room = state.size.columns - spansWidth(last) + 1;
  const first = hints.flatMap(({ key, spans }) => {
    if (ALWAYS_SHOWN.includes(key) || spansWidth(spans) > room) return [];
    room -= spansWidth(spans);
    return spans;
  });
  return [...first, ...last];
}
