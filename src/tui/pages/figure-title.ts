import { type DeniedSelector, type MomentSelector, NO_THEME, type PromptSelector } from "../../audit/selector.ts";
import { day } from "../../text/day.ts";

const MOMENT_TITLES: Record<MomentSelector["list"], string> = {
  sessions: "Sessions, by their first prompt",
  automated: "Messages from programs",
  interrupts: "Interrupts",
  rejected: "Calls that you rejected",
  blocked: "Calls that were blocked",
  skills: "Skill loads",
  "asked-skills": "Skills asked for by name",
  lookups: "Turns that only looked",
  commands: "Commands",
  evidence: "Evidence",
};

/** What a figure counts, in words. */
export function figureTitle(selector: PromptSelector | MomentSelector | DeniedSelector, name?: string): string {
  if (selector.list === "denied") return `Calls that ${selector.guard} would have stopped`;
  const { project, agent, model, since, until } = selector;
  const subject =
    selector.list === "prompts"
      ? promptsTitle(selector, name)
      : [MOMENT_TITLES[selector.list], selector.list !== "evidence" && selector.name];
  const period = [since && `since ${day(since)}`, until && `before ${day(until)}`].filter(Boolean).join(", ");
  return [...subject, project, agent, model, period].filter(Boolean).join(" · ");
}

function promptsTitle(
  { repeat, verdict, pushback, request, phrases, withoutSkill, theme }: PromptSelector,
  name?: string,
) {
  const judged = repeat ? "Repeats" : verdict ? `Prompts judged a ${verdict}` : pushback && "Pushback";
  return [
    name ?? (judged || (request ? "What you keep typing" : "Prompts")),
    theme === NO_THEME && "in no theme",
    phrases?.map((phrase) => `“${phrase}”`).join(", "),
    withoutSkill && `without ${withoutSkill}`,
  ];
}
