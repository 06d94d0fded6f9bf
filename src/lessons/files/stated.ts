// Whether an instruction file gives a lesson already. A wrong "yes" keeps the lesson from the agent, and a wrong "no"
// only says it twice, so every doubt is answered with "no".
import type { UserHost } from "../../agents/agent.ts";
import { signedStems } from "../../text/negation.ts";
import { sentences } from "../../text/sentences.ts";
import { stem, words } from "../../text/tokens.ts";
import { MINED_ENDING, type Rule } from "../lesson.ts";
import { hasSymbolsOf, ruleMatcher } from "../repeats.ts";
import { type FileRule, type OnLook, readFileRules } from "./file-rules.ts";
import type { Statement } from "./statements.ts";

type Wording = Pick<Rule, "summary" | "solution"> & Partial<Pick<Rule, "agents" | "type" | "problem">>;

/** Opens the problem of a lesson that was made from a written rule. */
export const FROM_WRITTEN_RULE = "Writing it down is not enough";

const stemsOf = (list: string) => new Set(list.split(/\s+/).map(stem));
const FILLER = stemsOf("a an the please always you must should do important note remember to");
/** Beside a rule, these may withdraw it or make it hold only at times. */
const HEDGES = stemsOf(`obsolete deprecated outdated old legacy former formerly previous previously superseded removed
  retired archived rejected longer anymore bad wrong incorrect mistake anti antipattern pitfall myth example optional
  unnecessary proposed draft ignore disregard don'ts donts only unless except if when until stopped abandoned
  discontinued dropped discouraged disabled idea todo question windows macos linux
  verboten vermeiden veraltet éviter interdit obsolète evitar prohibido proibido obsoleto vietato evitare`);
/** In a rule's own sentence, these narrow it too: "on Windows". */
const NARROWING = stemsOf("in on for during while with under or is are was");
const CROSSED_OUT = /[❌✗✘🚫⛔👎]/u;

/** Finds the rule, in a checkout's files, that gives a lesson to an agent in every session. */
export function statedTo(
  host: UserHost,
  top: string,
  agent: string,
  onLook?: OnLook,
): (lesson: Wording) => FileRule | undefined {
  const read = readFileRules(host, top, [agent], onLook).filter(({ readBy }) => readBy[agent]);
  const { stating, opposing } = compareWith(read);
  return (lesson) => {
    // The point of such a hint is to say the file's rule again when it matters.
    if (lesson.type === "hint" && lesson.problem?.startsWith(FROM_WRITTEN_RULE)) return undefined;
    const rule = stating(lesson);
    // Where the files say both, the lesson settles it.
    return rule && !opposing(lesson) ? rule : undefined;
  };
}

/** Finds among these statements one that says all of a lesson's solution, or one that says its opposite. */
export function compareWith<One extends Pick<Statement, "text"> & Partial<Statement>>(statements: One[]) {
  const matcher = ruleMatcher();
  const read = statements
    .filter(({ label }) => !label)
    .map((statement) => ({ statement, stems: new Set(words(statement.text).map(stem)) }));

  function says(sentence: string, wanted: string, own: Set<string>): boolean {
    // "Stop the server" and "never stop the server" are both read as bans.
    if (negationsIn(sentence) !== negationsIn(wanted)) return false;
    if (!hasSymbolsOf(sentence, wanted) || sentence.endsWith("?") !== wanted.endsWith("?")) return false;
    const [ours, theirs] = [signedWords(wanted), signedWords(sentence)];
    if (ours.join() === theirs.join()) return true;
    // The matcher lets a rule lose a detail, gain a condition or follow "we used to", and still be the same rule.
    let found = 0;
    for (const word of theirs) if (word === ours[found]) found++;
    if (found < ours.length || ours[0] !== theirs[0]) return false;
    if (words(sentence).some((word) => NARROWING.has(stem(word)) && !own.has(stem(word)))) return false;
    return matcher.restates(sentence, [wanted]).same === "sure";
  }

  function stating({ summary, solution, agents = [] }: Wording): One | undefined {
    const rule = solution.replace(MINED_ENDING, "");
    const needed = signedStems(rule).filter((word) => !FILLER.has(word.stem));
    const holders = read.filter(({ stems }) => needed.length > 1 && needed.every((word) => stems.has(word.stem)));
    if (holders.length === 0) return undefined;
    const own = new Set(words(`${summary} ${solution} ${onlyFor(agents)}`).map(stem));
    return holders.find(({ statement: { text, under = [] } }) => {
      // "Never push" under the heading "Don't" means what it says.
      const isBan = /^(?:never|do not|don['’]t)\b/i.test(text);
      if (under.some((title) => castsDoubt(title, new Set(), !isBan)) || castsDoubt(text, own, true)) return false;
      const subBullets = statements.filter((other) => other.under?.at(-1) === text);
      if (subBullets.some((other) => castsDoubt(other.text, new Set(), true))) return false;
      const written = sentences(text).map((sentence) => sentence.replace(MINED_ENDING, ""));
      return sentences(rule).every((wanted) => written.some((sentence) => says(sentence, wanted, own)));
    })?.statement;
  }

  function opposing(lesson: Wording): One | undefined {
    const wanted = sentences(lesson.solution.replace(MINED_ENDING, ""));
    const opposes = (sentence: string) =>
      !wanted.includes(sentence) && wanted.some((ours) => matcher.compare(sentence, ours).opposite);
    const found = stating(lesson);
    return read.find(({ statement }) => statement !== found && sentences(statement.text).some(opposes))?.statement;
  }

  return { stating, opposing };
}

/** What an exported rule adds when it is not for every agent. */
export function onlyFor(agents: string[]): string {
  return agents.length > 0 ? `(Only for ${agents.join(", ")}.)` : "";
}

function signedWords(text: string): string[] {
  return signedStems(text).flatMap((word) => (FILLER.has(word.stem) ? [] : `${word.sign}${word.stem}`));
}

/** `signedStems` leaves out the negations, and the "do" of "do not". */
function negationsIn(text: string): number {
  return (
    words(text).filter((word) => word !== "do").length - signedStems(text).filter((word) => word.stem !== "do").length
  );
}

/** Whether a text has a hedge, or refuses something, in words other than the lesson's `own`. */
function castsDoubt(text: string, own: Set<string>, refusalCounts: boolean): boolean {
  if (words(text).some((word) => HEDGES.has(stem(word)) && !own.has(stem(word)))) return true;
  if (!refusalCounts) return false;
  // A heading such as "Don't" refuses what follows it, so it is given a word to refuse.
  const signed = own.size > 0 ? signedStems(text) : signedStems(`${words(text).join(" ")} this`);
  return (
    CROSSED_OUT.test(text) || signed.some((word) => word.sign !== 1 && !own.has(word.stem) && !FILLER.has(word.stem))
  );
}
