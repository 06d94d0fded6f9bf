import { escapeRegExp } from "es-toolkit";
import { toolName } from "../../agents/agents.ts";
import { type Rule, ruleOf, type Triggers } from "../../lessons/lesson.ts";
import { isProse } from "../../lessons/trigger-faults.ts";
import { fit } from "../../text/fit.ts";
import type { Tag } from "./parse-tags.ts";

const SUMMARY_COLUMNS = 100;
const FILE_TOOLS = new Set(["read", "write", "edit"]);

export function tagRule(tag: Tag): Rule {
  const [sentence = ""] = tag.problem.split(/(?<=[.!?])\s+(?=\p{Lu})/u);
  const summary = fit(sentence.replace(/\.$/, ""), SUMMARY_COLUMNS);
  return ruleOf({ summary, problem: tag.problem, solution: tag.solution, triggers: triggersOf(tag) });
}

function triggersOf({ tool, trigger: written, tags }: Tag): Triggers {
  const trigger = written.replace(/^([`"'])(.*)\1$/, "$2");
  if (!trigger) {
    // "lang:python" is a tag too.
    const keywords = tags.split(/[,\s]+/).flatMap((tag) => tag.split(":").at(-1) || []);
    return keywords.length > 0 ? { keywords } : {};
  }
  // Prose and placeholders are left as written, so that intake refuses them by name.
  if (isProse(trigger) || /^<.*>$/.test(trigger)) return { commandPatterns: [trigger] };
  if (FILE_TOOLS.has(toolName(tool)))
    return { pathPatterns: [/^[/~*]/.test(trigger) ? trigger : `**/${trigger.replace(/^\.\//, "")}`] };
  if (/^mcp__\S+$/.test(tool)) return { toolNames: [tool] };
  if (/^\^|\.[*+]|\\[bsdw]/.test(trigger)) return { commandPatterns: [trigger] };
  // A trigger is a command as it was typed. In a chain, the last command is the one that the others led up to.
  const command =
    trigger
      .split(/ (?:&&|;) /)
      .at(-1)
      ?.split(" | ")[0] ?? trigger;
  const literal = command
    .split(/<[\w -]+>|\.{3}(?= |$)(?<= \.{3})/)
    .map((part) => escapeRegExp(part.trim()))
    .filter(Boolean);
  return {
    commandPatterns: [
      `${/^\w/.test(command) ? "\\b" : ""}${literal.slice(0, 2).join(" .*")}${/\w$/.test(command) ? "\\b" : ""}`,
    ],
  };
}
