import { open } from "../lines/rows.ts";
import { lineOf } from "../state/edit-line.ts";
import { type Choosing, type HelpEntry, TABS } from "../state/state.ts";
import { type Binding, type Situation, shownKey } from "./binding.ts";
import { accept, decide, edit, enforce, escalate, newLesson, relabel, rewrite, save, startLesson } from "./deciding.ts";
import { back, byFigures, byRows, bySiblings, leave, peek, toTab } from "./moving.ts";

const bind = (keys: string, label: string, help: string, act: Binding["act"]): Binding => ({
  keys: keys.split(" ").map((key) => (key === "space" ? " " : key)),
  ...{ label, help, act },
});

const choose = (what: Choosing) => open({ name: "choose", what });
const filterBy = (what: Choosing) => (now: Situation) => now.place.name === "audit" && choose(what);
const formDraft = ({ place, state }: Situation) => (place.name === "form" ? state.draft : undefined);
const saveAs = (kind: "candidate" | "lesson" | "written") => (now: Situation) => {
  const draft = formDraft(now);
  return draft && kind in draft.of && save(draft);
};
const standing =
  (verb: "keep" | "retire" | "restore") =>
  ({ subject: { lesson, offer } }: Situation) => {
    const applies =
      (lesson?.status === "retired") === (verb === "restore") &&
      (verb !== "keep" || offer?.action === "retire" || offer?.action === "widen");
    return lesson && applies && decide({ verb, lesson });
  };
const tabIndex = ({ state }: Situation) => TABS.indexOf(state.tab);

/** A key does the first thing here that applies. The footer lists those that apply, in this order. */
// biome-ignore format: a table
export const KEY_TABLE: Record<string, Binding[]> = {
  Evidence: [
    bind("L", "make a lesson", "make a lesson from this prompt, failed call or theme", startLesson),
    bind("-", "take out", "take a wrong piece of evidence out, for good", ({ subject: { evidence } }) => evidence && (evidence.counts || evidence.isDoubtful) && decide({ verb: "mark", evidence, counts: false })),
    bind("v", "count it", "count a doubtful piece, or one that you took out", ({ subject: { evidence } }) => evidence && !evidence.counts && decide({ verb: "mark", evidence, counts: true })),
  ],
  Review: [
    bind("a", "accept", "accept the candidate as it is drafted, or write the command", accept),
    bind("e", "edit", "edit it, then accept", (now) => now.subject.candidate && edit(now)),
    bind("x", "hide", "hide it, and others like it", ({ subject: { candidate } }) => candidate && decide({ verb: "hide", candidate })),
    bind("s", "skip", "skip it for now", ({ subject: { candidate } }) => candidate && { type: "skip", candidate: candidate.id }),
    bind("m", "merge", "merge it into a lesson that you have", ({ subject: { candidate } }) => candidate && !candidate.command && open({ name: "merge", candidate })),
    bind("z", "later", "put it off until it happens again", ({ subject: { candidate } }) => candidate && decide({ verb: "later", candidate })),
    bind("w", "rewrite", "have a model word it anew from its evidence", rewrite),
    bind("D", "deep scan", "have a model read your history for rules", ({ place }) => place.name === "review" && open({ name: "send" })),
    bind("y", "yes, send it", "", ({ main }) => main.page.sends),
    bind("d", "", "what was left out of the queue, and why", ({ place }) => place.name === "review" && open({ name: "ledger" })),
  ],
  Lessons: [
    bind("n", "new", "write a new lesson", newLesson),
    bind("+", "make it firmer", "make an ignored lesson firmer, after seeing what that would have stopped", escalate),
    bind("=", "keep", "turn down the suggestion to retire or widen a lesson", standing("keep")),
    bind("e", "edit", "edit the lesson", (now) => now.subject.lesson && edit(now)),
    bind("x", "retire", "retire it", standing("retire")),
    bind("r", "restore", "restore a retired one", standing("restore")),
  ],
  Rules: [
    bind("+", "enforce", "make the rule a hint, nudge or guard, after its backtest", enforce),
    bind("e", "edit as a lesson", "edit it as a lesson, then accept", (now) => now.subject.rule && edit(now)),
  ],
  Editing: [
    bind("a s ctrl-s", "add the lesson", "add the lesson that you started", ({ place, main }) => place.name === "form" && main.page.savable && save(main.page.savable)),
    bind("a ctrl-s", "accept", "", saveAs("written")),
    bind("a ctrl-s", "accept", "accept the edited candidate", saveAs("candidate")),
    bind("s ctrl-s", "save", "save the edited lesson", saveAs("lesson")),
    bind("y", "yes, save it", "confirm a firmer type, once its backtest is shown", ({ main: { page } }) => page.savable && page.confirmable && decide({ verb: "save", draft: page.savable })),
    bind("E", "$EDITOR", "edit the whole rule in $EDITOR", (now) => formDraft(now) && { type: "editor" }),
    bind("t", "type", "choose when the agent is told, or stopped", (now) => formDraft(now) && choose("type")),
    bind("E", "", "", (now) => edit(now, { type: "editor" })),
    bind("t", "", "", (now) => edit(now, choose("type"))),
  ],
  Audit: [
    bind("t", "period", "choose the period", filterBy("period")),
    bind("p", "project", "choose the project", filterBy("project")),
    bind("a", "agent", "choose the agent", filterBy("agent")),
    bind("m", "model", "choose the model", filterBy("model")),
    bind("c", "correction", "relabel the prompt: a correction", (now) => relabel(now, "correction")),
    bind("f", "failure", "relabel it: a report of a failure", (now) => relabel(now, "failure")),
    bind("n", "neither", "relabel it: neither of those", (now) => relabel(now, "none")),
    bind("r", "repeat", "mark it as a repeat, or unmark it", (now) => relabel(now, "repeat")),
  ],
  Everywhere: [
    bind("u", "undo", "undo your latest decision, and then the one before", ({ state: { done, draft } }) => !draft && done[0] && { type: "undo", done: done.at(-1) ?? done[0] }),
    bind("enter space", "change", "", ({ place, selected }) => place.name === "form" && selected),
    bind("enter space", "choose", "", ({ place, selected }) => (place.name === "choose" || place.name === "merge") && selected),
    bind("enter", "open", "open the figure, prompt or line; change the field", ({ selected }) => selected),
    bind("escape", "back", "go back, or clear the search", back),
    bind("J", "more", "scroll the pane on the right down", (now) => peek(now, 1)),
    bind("K", "", "scroll it up", (now) => peek(now, -1)),
    bind("down j", "move", "down", (now) => byRows(now, 1)),
    bind("up k", "", "up", (now) => byRows(now, -1)),
    bind("right l", "figure", "the next figure in the line, or open", (now) => byFigures(now, 1)),
    bind("left h", "", "the previous figure, or back", (now) => byFigures(now, -1) ?? back(now)),
    bind("right l", "", "", ({ selected }) => selected?.type === "open" && selected),
    bind("pagedown ctrl-d", "", "a page down", (now) => byRows(now, now.main.height - 1)),
    bind("pageup ctrl-u", "", "a page up", (now) => byRows(now, 1 - now.main.height)),
    bind("home g", "", "to the top", (now) => byRows(now, -now.main.page.rows.length)),
    bind("end G", "", "to the end", (now) => byRows(now, now.main.page.rows.length)),
    bind("]", "next", "the next prompt or candidate, without going back", (now) => bySiblings(now, 1)),
    bind("[", "", "the previous one", (now) => bySiblings(now, -1)),
    bind("/", "search", "search this page", ({ place, main }) => place.name !== "form" && { type: "start-typing", typing: { into: "search", ...lineOf(main.view.search) } }),
    ...TABS.map((tab, index) => bind(`${index + 1}`, "", `go to ${tab}`, (now) => toTab(now, index))),
    bind("tab", "", "the next of those", (now) => toTab(now, tabIndex(now) + 1)),
    bind("shift-tab", "", "the previous of those", (now) => toTab(now, tabIndex(now) - 1)),
    bind("R", "", "read everything again, also the open list", () => ({ type: "reload" })),
    bind("?", "help", "this help", (now) => (now.place.name === "help" ? { type: "back" } : open({ name: "help", entries: helpEntries(now) }))),
    bind("q", "quit", "quit; so does ctrl-c, at any time", (now) => leave(now, "quit")),
  ],
};

/** While text is being typed, these apply instead, and any other key goes to the text. */
export const TYPING_KEYS: Binding[] = [
  bind("enter tab", "done", "finish typing", () => ({ type: "finish-typing" })),
  bind("escape", "cancel", "drop what was typed", () => ({ type: "cancel-typing" })),
];

/** The keys of the page that the person is on come first. */
function helpEntries({ state }: Situation): HelpEntry[] {
  const own = state.draft ? "editing" : state.tab;
  const order = (group: string) => (group.toLowerCase() === own ? 0 : group === "Everywhere" ? 1 : 2);
  return Object.entries({ ...KEY_TABLE, Typing: TYPING_KEYS })
    .sort(([one], [other]) => order(one) - order(other))
    .flatMap(([group, bindings]) =>
      bindings
        .filter(({ help }) => help)
        .map(({ keys, help }) => ({ group, keys: keys.map(shownKey).join("  "), text: help })),
    );
}
