import { shownId } from "../../lessons/lesson.ts";
import { lessonHistory, type Step } from "../../lessons/versions.ts";
import { INSTALL_HOOKS, reachLines, waitsForHooks } from "../../setup/lesson-reach.ts";
import { dayAndTime } from "../../text/day.ts";
import { BLANK, field, hanging, paragraph, type Row, section } from "../lines/rows.ts";
import { dim, span } from "../lines/span.ts";
import { measureRows, verdictRows } from "./effect-rows.ts";
import { message, type Page, pending, pendingRows, type Scene } from "./page.ts";
import { ruleRows, summaryRows } from "./rule-rows.ts";

const DEEDS: Record<Step["action"], string> = {
  accept: "accepted",
  edit: "edited",
  merge: "a candidate merged in",
  keep: "kept",
  retire: "retired",
  restore: "restored",
};

export function lessonPage(scene: Scene, id: string): Page {
  const { state, ask, width } = scene;
  const lesson = state.decisions.lessons.find((one) => one.id === id);
  if (!lesson) return teamLessonPage(scene, id);
  const asked = ask("effects", {});
  const effect = lesson.status === "active" ? asked.value?.find((one) => one.id === id) : undefined;
  const unmeasured = lesson.status === "active" ? section("Did it work?", pendingRows(asked, width)) : [];
  const steps = lessonHistory(state.decisions, id).reverse();
  const rows = [
    ...summaryRows(lesson, width),
    ...(effect ? verdictRows(effect, width) : []),
    BLANK,
    ...ruleRows(lesson, width),
    ...section("How your agents get it", deliveryRows(scene, id)),
    ...(effect ? measureRows(scene, effect) : unmeasured),
    ...section(
      "Versions",
      steps.flatMap((step) => stepRows(step, width)),
    ),
  ];
  const title = `${lesson.status === "retired" ? "retired " : ""}${lesson.type} ${shownId(lesson)} · version ${lesson.version}`;
  return { title, rows, start: 0, subject: { lesson, offer: effect?.source === "lesson" ? effect.offer : null } };
}

/** A team's lesson is changed in its file, so no key acts on it here. */
function teamLessonPage(scene: Scene, id: string): Page {
  const { ask, width } = scene;
  const asked = ask("team", {});
  if (!asked.value) return pending("Lesson", width, asked);
  const inForce = asked.value.inForce.find((one) => one.id === id);
  const idle = asked.value.idle.find((one) => one.id === id);
  const lesson = inForce ?? idle;
  if (!lesson) return message("Lesson", width, "This lesson is gone.", "Esc goes back.");
  const effect = inForce && ask("effects", {}).value?.find((one) => one.id === id);
  const why = idle?.faults.length
    ? `is refused: ${idle.faults.join("; ")}`
    : "waits until you run: toldyou lessons trust";
  const meanwhile = inForce ? "The version below, which you trusted, stays in force." : "It is not in force.";
  const rows = [
    ...summaryRows(lesson, width),
    ...(idle ? paragraph(span(`${meanwhile} The file's version ${why}`, "notable"), width) : []),
    ...(effect ? verdictRows(effect, width) : []),
    BLANK,
    ...field("file", lesson.team ?? "", width),
    ...ruleRows(lesson, width),
    ...(inForce ? section("How your agents get it", deliveryRows(scene, id)) : []),
    ...(effect ? measureRows(scene, effect) : []),
  ];
  return { title: `team ${lesson.type} ${shownId(lesson)}`, rows, start: 0 };
}

function deliveryRows({ ask, width }: Scene, id: string): Row[] {
  const asked = ask("reach", {});
  const reach = asked.value?.[id];
  if (!reach) return pendingRows(asked, width);
  return [
    ...reachLines(reach).flatMap(({ agents, text, reached }) =>
      paragraph([dim(`${agents}: `), span(text, reached ? undefined : "bad")], width),
    ),
    ...(waitsForHooks(reach) ? paragraph(span(INSTALL_HOOKS, "notable"), width) : []),
    ...reach.faults.flatMap((fault) => paragraph(span(fault, "bad"), width)),
  ];
}

function stepRows({ at, action, lesson, diff }: Step, width: number): Row[] {
  const changes = (action === "accept" ? [] : diff).flatMap(({ change, text }) => {
    const mark = change === "added" ? span("+", "good") : span("-", "bad");
    return hanging(mark, 2, [span(text, mark.tone)], width);
  });
  return [{ spans: [span(`v${lesson.version} ${DEEDS[action]} `), dim(dayAndTime(at))] }, ...changes];
}

/** A rule in CLAUDE.md, AGENTS.md or their like. */
export function writtenRulePage(scene: Scene, id: string): Page {
  const { ask, width } = scene;
  const title = "Written rule";
  const asked = ask("effects", {});
  if (!asked.value) return pending(title, width, asked);
  const effect = asked.value.find((one) => one.id === id);
  if (effect?.source !== "file") return message(title, width, "This rule is no longer in its file.", "Esc goes back.");
  const rows = [
    ...summaryRows(effect, width),
    ...verdictRows(effect, width),
    BLANK,
    ...field("file", `${effect.file}:${effect.line}`, width),
    ...field("dated by", effect.datedBy, width),
    ...measureRows(scene, effect),
  ];
  return { title, rows, start: 0 };
}
