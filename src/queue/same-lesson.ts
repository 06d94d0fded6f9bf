import type { Basis } from "../lessons/lesson.ts";
import { append } from "../text/group-by.ts";
import { stem, words } from "../text/tokens.ts";

const MIN_SHARED_MOMENTS = 0.5;
/** Of two wordings, where one only adds words to the other, and where each has words of its own. */
const MIN_SHARED_WORDS = { added: 0.6, swapped: 0.75 };
const FILLER = new Set(
  "a always an and are as at be by do for from in is it its of on or please so that the this to use with".split(" "),
);
const NEGATION = /^(?:no|not|never|don't|dont|avoid|without|stop|instead)$/;

type Subject = Pick<Basis, "kind" | "summary" | "signature" | "moments">;

interface Known<Owner> extends Subject {
  owner: Owner;
  stems: string[];
}

/**
 * Finds which of the subjects added so far a draft is: by its signature, by most of its moments, or by its words.
 * With `fromEarlierScans`, the subject's cluster may since have grown or split, and its wording changed.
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
      const known = { ...subject, owner, stems: stemsOf(subject) };
      if (subject.signature) bySignature.set(`${subject.kind} ${subject.signature}`, known);
      for (const id of momentsOf(subject)) append(byMoment, id, known);
      for (const word of known.stems) append(byStem, word, known);
    },

    find(subject: Subject): Owner | undefined {
      const stems = stemsOf(subject);
      function overlaps([known, count]: [Known<Owner>, number]): boolean {
        // One prompt often holds two instructions. The tier tells today's apart; across scans, their words must.
        const bothInstructions = known.kind === "instruction" && subject.kind === "instruction";
        if (bothInstructions && !(fromEarlierScans && sharesTopic(known, subject))) return false;
        const hasGrown = fromEarlierScans && count >= 2 && count > MIN_SHARED_MOMENTS * known.moments.length;
        return hasGrown || count > MIN_SHARED_MOMENTS * subject.moments.length;
      }
      function readsAlike([known, count]: [Known<Owner>, number]): boolean {
        const change = count === Math.min(stems.length, known.stems.length) ? "added" : "swapped";
        return count >= MIN_SHARED_WORDS[change] * (stems.length + known.stems.length - count);
      }
      const found =
        bySignature.get(`${subject.kind} ${subject.signature}`) ??
        sharing(byMoment, momentsOf(subject)).find(overlaps)?.[0] ??
        sharing(byStem, stems).find(readsAlike)?.[0];
      return found?.owner;
    },
  };
}

// One message can hold several tags.
function momentsOf({ kind, moments }: Subject): string[] {
  return kind === "tag" ? [] : moments;
}

function sharesTopic(one: Subject, other: Subject): boolean {
  const topic = ({ summary, signature }: Subject) =>
    words(`${summary} ${signature}`)
      .filter((word) => !FILLER.has(word) && !NEGATION.test(word))
      .map(stem);
  const others = new Set(topic(other));
  return topic(one).some((word) => others.has(word));
}

/** What a clause negates is marked, so that "tabs, not spaces" does not read like "spaces, not tabs". */
function stemsOf({ kind, summary, signature }: Subject): string[] {
  // Mistakes are all worded from one pattern, so their words say little about whether two are the same.
  if (kind === "mistake") return [];
  // A tag's summary is only the first sentence of its problem, which its signature holds whole.
  const stems = (kind === "tag" ? signature : summary).split(/[,;.]\s/).flatMap((clause) => {
    const all = words(clause).filter((word) => !FILLER.has(word));
    const negation = all.findIndex((word) => NEGATION.test(word));
    return all.flatMap((word, index) =>
      NEGATION.test(word) ? [] : `${negation >= 0 && index > negation ? "not " : ""}${stem(word)}`,
    );
  });
  return [...new Set(stems)];
}
