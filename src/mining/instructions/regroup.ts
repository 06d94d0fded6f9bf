import { shippedModels } from "../../signals/instructions/models.ts";
import { LEAST_PREFERENCE, type SentenceSignal } from "../../signals/instructions/sentence-signals.ts";
import { groupBy } from "../../text/group-by.ts";
import { oneLine } from "../../text/terminal-safe.ts";
import type { Dropped, DropReason } from "../draft.ts";
import { chooseInstructions, type Instruction, measuredGroups, worthOffering } from "./find-instructions.ts";
import type { KeptTyping } from "./kept-typing.ts";
import { findStandingOrders } from "./standing-orders.ts";
import { type Sentence, type SignalledPrompt, spansFamilies } from "./typed-sentences.ts";
import { draftsOf } from "./write-drafts.ts";

const MAX_EXAMPLE_CHARS = 160;

/** The work on the way to the drafts, which themes are built on too. */
export interface Grouping {
  prompts: SignalledPrompt[];
  /** The sentences that may be instructions. Those in the same words are listed together. */
  wordings: Sentence[][];
  instructions: Instruction[];
  offered: Instruction[];
}

/** From the signals of every prompt, oldest first, to all that this tier finds. It depends on nothing else. */
export function regroup(prompts: SignalledPrompt[], models = shippedModels()) {
  const { groups, figures, wordings } = measuredGroups(prompts, models.rarity, models.ranker);
  const chosen = chooseInstructions({ groups, figures }, models);
  const instructions = worthOffering(chosen.instructions);
  const drafted = new Set(instructions.flatMap(({ sentences }) => sentences.map(({ signal }) => signal)));
  const orders = findStandingOrders(prompts, instructions, models);
  for (const { sentences } of orders) for (const { signal } of sentences) drafted.add(signal);

  const repeated = repeatedRequests(prompts, drafted);
  const reminders = instructions.map(({ wording, sentences }) => ({ text: wording.text, routine: false, sentences }));
  const keptTyping = [...reminders, ...repeated]
    .map(({ text, routine, sentences }): KeptTyping => {
      const line = oneLine(text);
      const example = line.length > MAX_EXAMPLE_CHARS ? `${line.slice(0, MAX_EXAMPLE_CHARS)}…` : line;
      return { example, routine, prompts: [...new Set(sentences.map(({ prompt }) => prompt.id))] };
    })
    .sort((a, b) => b.prompts.length - a.prompts.length);

  const reasons = new Map<SentenceSignal, DropReason>();
  const mark = (sentences: { signal: SentenceSignal }[], reason: DropReason) => {
    for (const { signal } of sentences) reasons.set(signal, reason);
  };
  for (const { sentences } of chosen.instructions) mark(sentences, "task-specific");
  for (const { sentences, routine } of repeated) mark(sentences, routine ? "routine order" : "task-specific");
  mark(chosen.unquotable, "refused by intake");
  const dropped = prompts.flatMap((prompt): Dropped | [] => {
    const reason = !prompt.sentences.some((signal) => drafted.has(signal)) && reasonFor(prompt, reasons);
    return reason ? { moment: prompt.id, reason } : [];
  });
  const grouping: Grouping = { prompts, wordings, instructions: chosen.instructions, offered: instructions };
  return { drafts: draftsOf(instructions, orders), dropped, keptTyping, grouping };
}

/** The undrafted sentences that recur across families in the same terms, but for remarks and the lines of templates. */
function repeatedRequests(prompts: SignalledPrompt[], drafted: Set<SentenceSignal>) {
  const requests = prompts.flatMap((prompt) =>
    prompt.sentences
      .filter((signal) => !drafted.has(signal) && !signal.clauseOf && signal.remark < Math.max(signal.routine, -1))
      .filter(({ sentences, terms, routine }) => sentences <= 3 && (terms.length > 1 || routine > -1))
      .map((signal) => ({ prompt, signal })),
  );
  return [...groupBy(requests, ({ signal }) => signal.terms.toSorted().join()).values()]
    .filter(spansFamilies)
    .map((sentences) => {
      const wordings = [...groupBy(sentences, ({ signal }) => signal.text)];
      const [text] = wordings.reduce((best, one) => (one[1].length > best[1].length ? one : best));
      return { text, sentences, routine: sentences.some(({ signal }) => signal.routine > -1) };
    });
}

// A prompt has one fate, and the most hopeful of its sentences gives it.
const MOST_HOPEFUL_FIRST: DropReason[] = ["refused by intake", "one family so far", "task-specific", "routine order"];

/** A prompt is a pitfall if it pushes back, reads as a rule, or holds something that recurs. */
function reasonFor({ sentences, verdict }: SignalledPrompt, known: Map<SentenceSignal, DropReason>) {
  const readsAsRule = ({ rule, preference }: SentenceSignal) => rule > 0 && preference >= LEAST_PREFERENCE;
  const reasons = sentences.map((signal) => known.get(signal) ?? (readsAsRule(signal) && "one family so far"));
  if (verdict !== "none") reasons.push("task-specific");
  return MOST_HOPEFUL_FIRST.find((reason) => reasons.includes(reason));
}
