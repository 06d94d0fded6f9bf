import type { MomentSelector, PromptSelector } from "../../audit/selector.ts";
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
export function figureTitle(selector: PromptSelector | MomentSelector): string {
  const { project, agent, model, since, until } = selector;
  const subject = selector.list === "prompts" ? promptsTitle(selector) : [MOMENT_TITLES[selector.list], selector.name];
  const period = since && `${until ? "week of" : "since"} ${day(since)}`;
  return [...subject, project, agent, model, period].filter(Boolean).join(" · ");
}

function promptsTitle({ repeat, verdict, pushback, request, phrases, withoutSkill }: PromptSelector) {
  const judged = repeat ? "Repeats" : verdict ? `Prompts judged a ${verdict}` : pushback && "Pushback";
  return [
    judged || (request ? "What you keep typing" : "Prompts"),
    phrases?.map((phrase) => `“${phrase}”`).join(", "),
    withoutSkill && `without ${withoutSkill}`,
  ];
}
