import type { Relabel } from "../../lessons/journal.ts";
import { open } from "../lines/rows.ts";
import { type Action, all, type Choice } from "../state/action.ts";
import {
  blankDraft,
  candidateDraft,
  isChanged,
  lessonDraft,
  needsConfirming,
  openDraft,
  rewrittenDraft,
  writtenDraft,
} from "../state/draft.ts";
import type { Draft } from "../state/state.ts";
import type { Situation } from "./binding.ts";

export const decide = (choice: Choice): Action => ({ type: "decide", choice });

/** Opens the form on the selected candidate, lesson or written rule, and goes on with `then`. */
export function edit({ subject: { candidate, lesson, rule } }: Situation, ...then: Action[]): Action | undefined {
  if (candidate?.command) return undefined;
  const draft = candidate ? candidateDraft(candidate) : lesson ? lessonDraft(lesson) : rule && writtenDraft(rule);
  return draft && all({ type: "start-draft", draft, at: "form" }, ...then);
}

/** Accepts the selected candidate as it is drafted. One with no solution opens the form, to type it. */
export function accept(now: Situation): Action | undefined {
  const { candidate } = now.subject;
  if (!candidate) return undefined;
  if (candidate.command) {
    const notice = {
      text: "Nothing is kept here, so no command is written. Run `toldyou` alone for that.",
      tone: "bad",
    } as const;
    return now.state.throwAway ? { type: "notice", notice } : decide({ verb: "command", candidate });
  }
  if (candidate.rule.solution !== "") return decide({ verb: "save", draft: candidateDraft(candidate) });
  return openDraft(candidateDraft(candidate));
}

export function newLesson({ place }: Situation): Action | false {
  return place.name === "lessons" && openDraft(blankDraft());
}

/** Starts a lesson from the selected theme or moment, or from the moment that is being read. */
export function startLesson({ state, place, selected, subject: { theme }, main }: Situation): Action | undefined {
  if (state.draft) return undefined;
  if (theme) return open({ name: "start", source: { ids: theme.ids }, theme: theme.id });
  const shown = place.name !== "conversation" && selected?.type === "open" ? selected.place : place;
  if (shown.name === "conversation")
    return open({ name: "start", source: { ids: [shown.id] }, topic: main.view.search });
  if (shown.name !== "moments" || !("selector" in shown.source)) return undefined;
  const { selector } = shown.source;
  return "theme" in selector && selector.theme
    ? open({ name: "start", source: shown.source, theme: selector.theme })
    : undefined;
}

/** Every way of making a nudge or a guard comes through here, so its backtest is always shown first. */
export function save(draft: Draft): Action {
  if ("lesson" in draft.of && !isChanged(draft)) return { type: "back" };
  return needsConfirming(draft) ? open({ name: "confirm" }) : decide({ verb: "save", draft });
}

export function rewrite({ subject: { candidate }, state }: Situation): Action | undefined {
  if (!candidate || candidate.command) return undefined;
  const wording = state.rewrites?.[candidate.id];
  if (!wording) return open({ name: "send", candidate });
  return { type: "start-draft", draft: rewrittenDraft(candidate, wording), at: "form" };
}

/** Asks which type of lesson a written rule should become, and then shows the backtest of that. */
export function enforce({ subject: { rule } }: Situation): Action | undefined {
  if (!rule) return undefined;
  return all({ type: "start-draft", draft: writtenDraft(rule), at: "confirm" }, open({ name: "choose", what: "type" }));
}

export function escalate({ subject: { lesson, offer } }: Situation): Action | undefined {
  if (!lesson || offer?.action !== "escalate" || offer.to === lesson.type) return undefined;
  return { type: "start-draft", draft: lessonDraft(lesson, { type: offer.to }), at: "confirm" };
}

/** A repeat is a kind of pushback: marking one makes the prompt pushback, and clearing pushback clears it. */
export function relabel({ subject: { prompt } }: Situation, to: Relabel["verdict"] | "repeat"): Action | undefined {
  if (!prompt) return undefined;
  const { id, verdict, repeat } = prompt;
  const label: Relabel =
    to === "repeat"
      ? { verdict: verdict === "none" ? "correction" : verdict, repeat: !repeat }
      : { verdict: to, repeat: repeat && to !== "none" };
  return decide({ verb: "relabel", prompt: id, label });
}
