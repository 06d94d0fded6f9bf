import type { Basis } from "../lessons/lesson.ts";
import { ruleMatcher } from "../lessons/repeats.ts";
import { append } from "../text/group-by.ts";
import { stem, words } from "../text/tokens.ts";

const MIN_SHARED_MOMENTS = 0.5;
/** The matcher is asked only about this many known subjects: those that share the most words. */
const MAX_COMPARED = 8;

interface Subject extends Pick<Basis, "kind" | "summary" | "signature" | "moments"> {
  /** Those of the moments that ask for nothing else. */
  soleEvidence?: string[];
  /** A rule about failed commands is known by those, whoever worded it. */
  isAboutFailures?: boolean;
}

interface Known<Owner> extends Subject {
  owner: Owner;
}

/**
 * Finds which of the subjects added so far a draft is: by its signature, by most of its moments, or by its words.
 * With `fromEarlierScans`, the subject's group may since have grown or split, and its wording changed.
 */
export function sameLessonIndex<Owner>({ fromEarlierScans = false } = {}) {
  const bySignature = new Map<string, Known<Owner>>();
  const byMoment = new Map<string, Known<Owner>[]>();
  const byStem = new Map<string, Known<Owner>[]>();

  /** The known subjects that have some of the keys, those with the most first. */
  function sharing(postings: Map<string, Known<Owner>[]>, keys: string[]): [Known<Owner>, number][] {
    const counts = new Map<Known<Owner>, number>();
    for (const key of keys)
      for (const known of postings.get(key) ?? []) counts.set(known, (counts.get(known) ?? 0) + 1);
    return [...counts].sort((a, b) => b[1] - a[1]);
  }

  return {
    add(subject: Subject, owner: Owner): void {
      const known = { ...subject, owner };
      if (subject.signature) bySignature.set(`${subject.kind} ${subject.signature}`, known);
      for (const id of momentsOf(subject)) append(byMoment, id, known);
      for (const word of stemsOf(wordingOf(subject))) append(byStem, word, known);
    },

    find(subject: Subject): Owner | undefined {
      const wording = wordingOf(subject);
      // A model has told today's rules apart too, however alike it has worded them.
      const areBothModels = (known: Subject) => known.kind === "deep" && subject.kind === "deep";
      const mayBeSame = ([known]: [Known<Owner>, number]) => fromEarlierScans || !areBothModels(known);
      function overlaps([known, count]: [Known<Owner>, number]): boolean {
        // One prompt often holds two instructions. The miner tells today's apart; across scans, their words must.
        if (isTyped(known) && isTyped(subject) && !(fromEarlierScans && sharesTopic(known, subject))) return false;
        if (areBothModels(known) && wording && ruleMatcher().compare(wording, known.summary).same === "no")
          return false;
        const hasGrown = fromEarlierScans && count >= 2 && count >= MIN_SHARED_MOMENTS * known.moments.length;
        // What was said once, and decided on then, may since have been said again.
        const hasRecurred = fromEarlierScans && known.kind === "stated";
        return hasGrown || hasRecurred || count > MIN_SHARED_MOMENTS * subject.moments.length;
      }
      const readsAlike = ([known]: [Known<Owner>, number]) =>
        ruleMatcher().compare(wording, wordingOf(known)).same === "sure";
      const found =
        bySignature.get(`${subject.kind} ${subject.signature}`) ??
        sharing(byMoment, momentsOf(subject)).filter(mayBeSame).find(overlaps)?.[0] ??
        sharing(byStem, stemsOf(wording)).filter(mayBeSame).slice(0, MAX_COMPARED).find(readsAlike)?.[0];
      return found?.owner;
    },
  };
}

const isTyped = ({ kind }: Subject) => kind === "instruction" || kind === "stated";
const stemsOf = (text: string) => [...new Set(words(text).map(stem))];

// One message can hold several tags.
function momentsOf({ kind, moments }: Subject): string[] {
  return kind === "tag" ? [] : moments;
}

function wordingOf({ kind, summary, signature, isAboutFailures }: Subject): string {
  // Mistakes are all worded from one pattern, so their words say little about whether two are the same.
  if (kind === "mistake" || isAboutFailures) return "";
  // A tag's summary is only the first sentence of its problem, which its signature holds whole.
  return kind === "tag" ? signature : summary;
}

/** Of two instructions from the same prompts. An instruction's signature holds its key words and no others. */
function sharesTopic(known: Subject, subject: Subject): boolean {
  const namesKeyWordOf = (one: Subject, other: Subject) => {
    const stems = stemsOf(`${one.summary} ${one.signature}`);
    return stemsOf(other.signature).some((word) => stems.includes(word));
  };
  return (
    namesKeyWordOf(known, subject) ||
    namesKeyWordOf(subject, known) ||
    known.moments.some((id) => subject.soleEvidence?.includes(id))
  );
}
