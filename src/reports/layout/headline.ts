import type { Audit, PhraseSet, Rate } from "../../audit/audit.ts";
import { TOLD_YOU } from "../../audit/phrases.ts";
import { day } from "../../text/day.ts";
import { plural } from "../../text/plural.ts";
import { type Cell, counted, plain, rounded, whole } from "./table.ts";

const EITHER = new Intl.ListFormat("en-GB", { type: "disjunction" });

/** "2026-03-02 to 2026-04-28, acme/shop". */
export function coverage({ totals: { first, last }, filter }: Audit): string {
  const period = first && last && [...new Set([day(first), day(last)])].join(" to ");
  return [period, filter.project, filter.agent, filter.model].filter(Boolean).join(", ");
}

export function headline(audit: Audit): Cell[][] {
  const { prompts, pushback, repeats, keptTyping } = audit.totals;
  if (prompts.count === 0) return [[plain("No prompt was typed in this selection.")]];
  const top = audit.requests.find(({ routine }) => !routine) ?? audit.requests[0];
  const toldYou = audit.phraseSets.find(({ name }) => name === TOLD_YOU.name);
  return [
    top && [
      counted(keptTyping, plural(keptTyping.count, "prompt")),
      plain(" asked for something that you keep typing, such as “"),
      plain(top.example),
      plain("” "),
      counted(top.prompts, `(${plural(top.prompts.count, "time")})`),
      plain("."),
    ],
    [
      plain("You pushed back in an estimated "),
      counted(pushback, `${whole(pushback.count)} of ${plural(prompts.count, "prompt")}`),
      plain(`: ${rateInWords(pushback)}.`),
      ...(repeats.count > 0 ? [plain(" "), counted(repeats), plain(" of them you had said before.")] : []),
    ],
    toldYou && saidSentence(toldYou),
  ].filter((sentence) => sentence !== undefined);
}

function rateInWords({ per100, interval }: Rate): string {
  if (!interval) return "too few to tell a rate";
  return `${rounded(per100 ?? 0)} per 100 (${rounded(interval.low)}–${rounded(interval.high)})`;
}

function saidSentence({ phrases, prompts, pushback }: PhraseSet): Cell[] {
  const said = EITHER.format(phrases.map(({ name }) => `“${name}”`));
  if (prompts.count === 0) return [plain(`No prompt says ${said}.`)];
  return [
    counted(prompts, plural(prompts.count, "prompt")),
    plain(` ${prompts.count === 1 ? "says" : "say"} ${said}; `),
    counted(pushback),
    plain(` of them ${pushback.count === 1 ? "is" : "are"} pushback.`),
  ];
}

/** What was counted, and what was not. */
export function scope({ totals, automated }: Audit): Cell[][] {
  const read = [
    counted(totals.prompts, plural(totals.prompts.count, "prompt")),
    plain(" in "),
    counted(totals.sessions, plural(totals.sessions.count, "session")),
    plain(`, ${plural(totals.families, "family")} and ${plural(totals.projects, "project")}.`),
  ];
  const leftOut = automated.flatMap(({ reason, sessions, messages }, index) => [
    plain(index === 0 ? "Left out as automated: " : ", "),
    counted(messages, plural(messages.count, `${reason} message`)),
    plain(sessions > 0 ? ` (${plural(sessions, "session")})` : ""),
  ]);
  return leftOut.length > 0 ? [read, [...leftOut, plain(".")]] : [read];
}
