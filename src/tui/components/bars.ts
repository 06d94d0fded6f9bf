import { oneLine } from "../../text/terminal-safe.ts";
import { isFresh, keyOf } from "../data/cache.ts";
import { applyingKeys } from "../keys/action-for.ts";
import { apart, clip, dim, type Span, span, spansWidth, withCaret } from "../lines/span.ts";
import { wrap } from "../lines/wrap.ts";
import { type State, TABS } from "../state/state.ts";
import { layoutOf } from "../update/layout.ts";

const ALWAYS_SHOWN = ["?", "q"];

export function tabBar({ tab, queue, decisions, throwAway, size }: State): Span[] {
  const active = decisions.lessons.filter(({ status }) => status === "active");
  const counts = { audit: 0, rules: 0, review: queue?.candidates.length, lessons: active.length };
  const tabs = TABS.map((name, index) => {
    const count = counts[name] ? ` (${counts[name].toLocaleString("en-US")})` : "";
    const label = `${index + 1} ${name.charAt(0).toUpperCase()}${name.slice(1)}${count}`;
    return name === tab ? span(`[${label}]`, "heading") : span(` ${label} `);
  });
  const corner = throwAway ? span("decisions will not be kept ", "notable") : dim("toldyou ");
  return apart([span(" "), ...tabs], [corner], size.columns);
}

/** The status line and the keys. An error too long for the status line covers the keys too. */
export function bottomBars(state: State): Span[][] {
  const { notice, size } = state;
  if (!notice) return [statusBar(state), keyBar(state)];
  const [mark, maxLines] = notice.tone === "good" ? ["✓", 1] : ["✗", 2];
  const lines = wrap([span(`${mark} ${oneLine(notice.text)}`, notice.tone)], size.columns - 1, maxLines);
  const last = notice.warning ? clip([span(` ${notice.warning}`, "notable")], size.columns) : keyBar(state);
  return [...lines.map((line) => [span(" "), ...line]), last].slice(0, 2);
}

function statusBar(state: State): Span[] {
  const { typing, waiting, size, cache, stamps } = state;
  const line = (...spans: Span[]) => clip([span(" "), ...spans], size.columns);
  if (typing?.into === "search") return line(span("/"), ...withCaret(typing));
  if (waiting) return line(span(waiting, "notable"));
  if (state.asking) return line(span(state.asking, "notable"));
  const { main, needs } = layoutOf(state);
  // The queue reloads after every decision. It already shows the result, so that load is not announced.
  const stale = needs.some((need) => need.name !== "queue" && cache.has(keyOf(need)) && !isFresh(cache, need, stamps));
  return line(dim(stale ? "Updating…" : (main.page.status ?? "")));
}

/** As many of the keys that apply as there is room for. The help has them all. */
function keyBar(state: State): Span[] {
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
