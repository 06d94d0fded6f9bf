import type { Store } from "../../home/home.ts";
import type { WrittenRule } from "../../lessons/files/written-rules.ts";
import type { Decisions } from "../../lessons/journal.ts";
import { ruleOf } from "../../lessons/lesson.ts";
import type { RuleTest } from "../../lessons/rule-test.ts";
import { triggerFaults } from "../../lessons/trigger-faults.ts";
import { type ProposedTest, writtenKey } from "../../mining/deep/exchange.ts";
import { readExchanges } from "../../mining/deep/exchanges.ts";
import type { DerivedTest } from "./derive-test.ts";
import { commandPattern, globOf, MANY_JOBS, partsOf } from "./names.ts";

export type ChosenTest = RuleTest & { by: "wording" | "person" | "model" };

/** A person's test comes first, then the one that the wording gives, and then a model's. */
export function testChooser(store: Store, { tests }: Pick<Decisions, "tests">) {
  const proposals = new Map(
    readExchanges(store).flatMap(({ tests: proposed }) => proposed.map((one) => [one.key, one] as const)),
  );
  return ({ id, text }: WrittenRule, derived: DerivedTest): ChosenTest | undefined => {
    const own = tests.get(id);
    if (own) return { ...own, by: "person" };
    if (derived.test && globFaults(derived.test).length === 0) return { ...derived.test, by: "wording" };
    const proposal = proposals.get(writtenKey(text));
    const test = proposal && testOf(proposal);
    return test && testFaults(test).length === 0 ? { ...test, by: "model" } : undefined;
  };
}

/** A model names commands and files, and code makes the patterns. Nobody has checked it, so it never shows "kept". */
function testOf({ commands, files, instead }: ProposedTest): RuleTest | undefined {
  const isSpecific = (command: string) => {
    const { words, flags } = partsOf(command);
    return (
      words.length + flags.length > 1 || (words.length === 1 && (instead.length > 0 || !MANY_JOBS.has(words[0] ?? "")))
    );
  };
  const commandPatterns = commands.filter(isSpecific).map(commandPattern);
  const pathPatterns = files.filter((glob) => /\w/.test(glob)).map(globOf);
  if (commandPatterns.length + pathPatterns.length === 0) return undefined;
  const forbids = commandPatterns.length > 0 ? { commandPatterns } : { pathPatterns, toolNames: ["edit", "write"] };
  return { forbids, keeps: { commandPatterns: instead.filter(isSpecific).map(commandPattern) }, partial: true };
}

/** Why a test cannot be run, as intake would say of a lesson's triggers. */
export function testFaults({ forbids, keeps, first = {} }: RuleTest): string[] {
  return [forbids, keeps, first].flatMap((triggers) =>
    triggerFaults(ruleOf({ summary: "", problem: "", solution: "", type: "protocol", triggers })),
  );
}

/** A derived command pattern is escaped text, but a glob is taken as it was written. */
function globFaults({ forbids: { pathPatterns } }: RuleTest): string[] {
  return pathPatterns ? testFaults({ forbids: { pathPatterns }, keeps: {} }) : [];
}
