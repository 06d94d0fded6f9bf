import { measureEffects } from "../../effect/measure.ts";
import type { History } from "../../history/history.ts";
import { findMoments, momentText } from "../../history/moments.ts";
import { markEvidence, marksOn } from "../../lessons/evidence-marks.ts";
import { lookUpLesson } from "../../lessons/find-lesson.ts";
import { readDecisions } from "../../lessons/journal.ts";
import { basisOf } from "../../mining/candidate.ts";
import { readQueue } from "../../queue/queue.ts";
import { auditRules } from "../../rules/audit-rules.ts";
import { isRuleId } from "../../rules/rule-audit.ts";
import { fit } from "../../text/fit.ts";
import { groupBy } from "../../text/group-by.ts";
import { UserError } from "../../text/user-error.ts";
import type { Context, Register } from "../context.ts";
import { readFiltered } from "../read-filtered.ts";

const VERBS = [
  ["remove", "take wrong evidence out, for good", false, "Taken out"],
  ["confirm", "count a doubtful piece of evidence", true, "Confirmed"],
  ["reset", "take back a remove or a confirm", null, "Reset"],
] as const;

export const register: Register = (program, context) => {
  const evidence = program
    .command("evidence")
    .description("correct the evidence of a candidate, lesson or written rule");
  for (const [verb, description, counts, done] of VERBS) {
    evidence
      .command(verb)
      .description(description)
      .argument("<id>", "the candidate, lesson or written rule")
      .argument("<moments...>", "the ids that `show` or `effect` lists under it")
      .option("--json", "print JSON")
      .action(async (id: string, typed: string[], { json }: { json?: boolean }) => {
        const { of, beside, moments } = await readFiltered(context, {}, async (history) => {
          const { cited, ...owner } = await findOwner(history, id.toLowerCase(), context);
          return {
            ...owner,
            moments: await findMoments(
              history,
              typed.map((start) => oneOf(cited, start, id)),
            ),
          };
        });
        const marks = moments.map((moment) => ({ of, moment: moment.id, counts }));
        for (const mark of marks) markEvidence(context.store, { ...mark, beside }, context.host.now());
        if (json) context.printJson(marks);
        else context.print(moments.map((one) => fit(`${done}: ${momentText(one)}`, context.columns)).join("\n"));
      });
  }
};

/** `cited` holds the moments that were marked before, too. */
async function findOwner(history: History, id: string, { store, host }: Context) {
  const decisions = readDecisions(store);
  const lesson = lookUpLesson(decisions.lessons, id);
  const marked = (of: string) => [...marksOn(decisions, lesson ?? { id: of }).keys()];
  const isNamed = (one: { id: string }) => id !== "" && one.id.startsWith(id);
  const { candidates, commands } = await readQueue(history, store);
  const waiting = lesson ? [] : [...candidates, ...commands].filter(isNamed).map(basisOf);
  const effects = waiting.length > 0 ? [] : await measureEffects(history, store, host, {}, lesson && [lesson]);
  const rules = isRuleId(id) ? (await auditRules(history, store, host, { here: true })).rules : [];
  // A written rule has the prompts that restate it in its effect, and the calls that break it in its audit.
  const measured = [
    ...effects.map(({ id, recurrences, doubtful }) => ({ id, moments: [...recurrences, ...doubtful] })),
    ...rules.map(({ id, evidence, doubtful }) => ({ id, moments: [...evidence, ...doubtful] })),
  ];
  const [owner, other] = [
    ...waiting.map(({ candidate, moments }) => ({ of: candidate, beside: moments, cited: moments })),
    ...Array.from(
      groupBy(measured.filter(isNamed), (one) => one.id),
      ([of, parts]) => ({
        ...{ of, beside: undefined },
        cited: parts.flatMap(({ moments }) => moments.map((moment) => moment.id)),
      }),
    ),
  ];
  if (owner && !other) return { ...owner, cited: [...new Set([...owner.cited, ...marked(owner.of)])] };
  // Taking evidence out can leave too little for it to be listed.
  const gone = decisions.marks.findLast(({ of }) => !owner && isNamed({ id: of }));
  if (gone) return { of: gone.of, beside: gone.beside, cited: marked(gone.of) };
  throw new UserError(
    `no one candidate, lesson or written rule has the id ${id}.\nList them with: toldyou candidates, or toldyou effect`,
  );
}

function oneOf(cited: string[], start: string, owner: string): string {
  const [found, other] = cited.filter((id) => start !== "" && id.startsWith(start.toLowerCase()));
  if (found && !other) return found;
  if (other) throw new UserError(`several moments have an id that starts with ${start}.\nType more of it.`);
  throw new UserError(
    `${start} is not in the evidence of ${owner}.\nSee that with: toldyou show ${owner}, or toldyou effect ${owner}`,
  );
}
