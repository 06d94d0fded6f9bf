import { meanBy, once, uniqBy } from "es-toolkit";
import { countFamilies } from "../../history/families/count-families.ts";
import { Features, type Vector } from "../../model/features.ts";
import { type Linear, loadLinear, probability } from "../../model/linear.ts";
import weights from "../../model/weights/failures.json" with { type: "json" };
import { isFlag } from "../../signals/failures/change.ts";
import type { PlacedFailure } from "../../signals/failures/read-failures.ts";
import { ABOUT_EXISTENCE, withoutNames } from "../../signals/failures/signature.ts";
import { append } from "../../text/group-by.ts";
import { words } from "../../text/tokens.ts";
import { changeKey, type Group, oldestFirst, SETS_UP_A_PROJECT, usualChange } from "./group.ts";

/** Two groups are one from this probability on. Chosen by cross-validation: see docs/mistakes.md. */
const MIN_SAME = 0.6;
/**
 * How likely a group's failures must be, on average, to be avoidable. The first model says little of new words with no
 * fix, so a likely group may take in an unlikely one.
 */
const MIN_PLAUSIBLE = { toJoin: 0.15, toBeJoined: 0.45 };
const MAX_SAMPLES = 3;
const MAX_OPERAND_CHARS = 60;
/** A word or program leads to this many groups at most, so that the work grows no faster than the history. */
const MAX_UNDER_A_KEY = 8;

const pairsOfWords = (all: string[]) => all.slice(1).map((word, at) => `${all[at]} ${word}`);

/** A failure as it is compared. */
export function profileOf(failure: PlacedFailure) {
  const { message, line, command, cause, signature, project, fix } = failure;
  const args = command.words.slice(command.start + command.head.split(" ").length);
  const template = withoutNames(line);
  const wordsOf = (text: string) => new Set(words(text).filter((word) => !/^\d+$/.test(word)));
  return {
    // This one says only that some sandbox rule was met, which may be any of the others.
    cause: cause === "sandbox" ? null : cause,
    ...{ signature, project, head: command.head, program: command.head.split(" ")[0] ?? "" },
    ...{ message: wordsOf(message), line: wordsOf(line), change: changeKey(failure), fix: fix?.kind },
    phrases: new Set(pairsOfWords(words(template))),
    operands: wordsOf(args.filter((word) => !isFlag(word) && word.length < MAX_OPERAND_CHARS).join(" ")),
    remedy: new Set((fix?.kind === "folder" ? [] : (fix?.added ?? [])).flatMap((word) => word.split("="))),
    template,
    isAboutAName: ABOUT_EXISTENCE.test(line),
    flags: new Set([...command.words.slice(0, command.start), ...args.filter(isFlag)].map((one) => one.split("=")[0])),
  };
}
type Profile = ReturnType<typeof profileOf>;

function shared<Item>(ours: Set<Item>, theirs: Set<Item>): number {
  let count = 0;
  for (const item of ours) if (theirs.has(item)) count++;
  return count;
}

const likeness = <Item>(a: Set<Item>, b: Set<Item>) => (2 * shared(a, b)) / Math.max(1, a.size + b.size);

const features = new Features();
const model = once(() => loadLinear(weights.same));

/** How two failures are alike. It names no word, tool or cause. Valid until the next call. */
export function pairFeatures(a: Profile, b: Profile): Vector {
  const agree = (one: unknown, other: unknown) => (one && other ? (one === other ? "same" : "other") : "unknown");
  // A cause that tells its failures apart by what they name has already said that these two differ.
  const cause = a.cause === b.cause && a.signature !== b.signature && a.cause ? "subject" : agree(a.cause, b.cause);
  return features
    .clear()
    .add("message", 2 * likeness(a.message, b.message))
    .add("nearly one message", 2 * likeness(a.message, b.message) ** 4)
    .add("line", 2 * likeness(a.line, b.line))
    .add("contained", (2 * shared(a.line, b.line)) / Math.max(4, Math.min(a.line.size, b.line.size)))
    .add("phrases", 2 * likeness(a.phrases, b.phrases))
    .add("shared phrases", Math.log2(1 + shared(a.phrases, b.phrases)))
    .add("operands", likeness(a.operands, b.operands))
    .add("remedy", 2 * likeness(a.remedy, b.remedy))
    .add("names", Number(a.isAboutAName && b.isAboutAName))
    .add("one template", Number(a.template === b.template))
    .add("flags", likeness(a.flags, b.flags))
    .add("program", Number(a.program === b.program))
    .add("head", Number(a.head === b.head))
    .add("project", Number(a.project === b.project))
    .add(`cause ${cause}`)
    .add(`change ${agree(a.change, b.change)}`)
    .add(`fix ${agree(a.fix, b.fix)}`)
    .view();
}

/** A few failures that stand for a group: one for each command and error. */
function samplesOf({ failures }: Group): PlacedFailure[] {
  const telling = failures.filter(({ hidden, line }) => line && !hidden);
  return uniqBy(telling, ({ command, message }) => `${command.head} ${message}`).slice(0, MAX_SAMPLES);
}

interface Compared {
  samples: Profile[];
  change: string;
}
type Host = Group & Compared;

/** One sentence cannot order two different changes, nor one project's runner or step in another. */
function mayShareAdvice(a: Compared, b: Compared): boolean {
  // Known causes have their own advice, and have said themselves how far it reaches.
  const known = [...a.samples, ...b.samples].filter(({ cause }) => cause);
  const bothKnown = [a, b].every(({ samples }) => samples.some(({ cause }) => cause));
  if (bothKnown && known.some(({ signature }) => signature !== known[0]?.signature)) return false;
  if (a.change && b.change) return a.change === b.change;
  const isOneProject = a.samples.some((ours) => b.samples.some(({ project }) => project === ours.project));
  return isOneProject || !SETS_UP_A_PROJECT.test(a.change || b.change);
}

/**
 * Joins the groups that a model takes for one cause in other words. The most widespread come first, and each of the
 * rest is compared with those as they were, so that likeness cannot chain from one cause to another.
 */
export function joinSameCauses(groups: Group[], linear: Linear = model()): Group[] {
  const ordered = groups
    .map((group) => ({
      group,
      families: countFamilies(group.failures),
      mean: meanBy(group.failures, ({ avoidable }) => avoidable),
    }))
    .sort((a, b) => b.families - a.families || b.mean - a.mean || (a.group.signature < b.group.signature ? -1 : 1));
  const hostsOf = new Map<string, Host[]>();
  const joined: Group[] = [];
  for (const { group, families, mean } of ordered) {
    const { signature, failures } = group;
    const samples = mean >= MIN_PLAUSIBLE.toJoin ? samplesOf(group).map(profileOf) : [];
    const change = samples.length > 0 ? usualChange(failures) : "";
    const keys = [...new Set(samples.flatMap(({ program, message }) => [`$ ${program}`, ...message]))];
    let [best, bestChance] = [undefined as Host | undefined, MIN_SAME];
    // A group that recurs is a mistake in its own right.
    for (const host of new Set(families > 1 ? [] : keys.flatMap((key) => hostsOf.get(key) ?? []))) {
      if (!mayShareAdvice({ samples, change }, host)) continue;
      const chance = meanBy(samples, (a) => meanBy(host.samples, (b) => probability(linear, pairFeatures(a, b))));
      if (chance > bestChance) [best, bestChance] = [host, chance];
    }
    if (best) {
      best.failures.push(...failures);
      best.change ||= change;
      continue;
    }
    const host = { signature, failures: [...failures], samples, change };
    joined.push(host);
    if (mean < MIN_PLAUSIBLE.toBeJoined) continue;
    for (const key of keys) if ((hostsOf.get(key)?.length ?? 0) < MAX_UNDER_A_KEY) append(hostsOf, key, host);
  }
  return joined.map(({ signature, failures }) => ({ signature, failures: failures.sort(oldestFirst) }));
}
