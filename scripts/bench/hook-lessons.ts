import { type LessonType, type Rule, ruleOf, type Triggers } from "../../src/lessons/lesson.ts";

const PROGRAMS = ["git", "npm", "docker", "gh", "cargo", "pytest", "kubectl"];

/** Lessons of every type and trigger, with texts as long as real ones. */
export function benchLessons(count: number): Rule[] {
  return Array.from({ length: count }, (_, index) =>
    ruleOf({
      summary: `The step task${index} needs its option in the long form`,
      problem: `Running task${index} with --mode${index} stops with an unknown option, because that flag was dropped and the wrapper does not translate it.`,
      solution: `Pass --strategy=mode${index} to task${index} instead, and check the generated manifest before going on to the next step.`,
      type: typeOf(index),
      priority: 1 + (index % 10),
      stacks: index % 3 === 0 ? ["node"] : [],
      triggers: triggersOf(index),
    }),
  );
}

function typeOf(index: number): LessonType {
  if (index % 50 === 9) return "protocol";
  if (index % 50 === 11) return "nudge";
  return index % 50 === 21 ? "guard" : "hint";
}

function triggersOf(index: number): Triggers {
  const program = PROGRAMS[index % PROGRAMS.length];
  switch (index % 5) {
    case 0:
      return {
        commandPatterns: [`^${program} task${index} .*--mode${index}\\b`],
        errorPatterns: [`unknown (?:option|flag):? '--mode${index}'`],
      };
    case 1:
      return { commandPatterns: [`^(?:npx )?${program}\\s+(?:run|exec)\\s+task${index}\\b`] };
    case 2:
      return { pathPatterns: [`area${index}/**/*.{sql,json}`], toolNames: ["edit", "write"] };
    case 3:
      return { keywords: [`topic${index}`, `subject${index} area`] };
    default:
      return { commandPatterns: [`task${index} --force|--force task${index}`], keywords: [`topic${index}`] };
  }
}
