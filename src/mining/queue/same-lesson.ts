import type { Basis } from "../../lessons/lesson.ts";
import { stem, words } from "../../text/tokens.ts";

const MIN_SHARED_MOMENTS = 0.5;
const MIN_SHARED_WORDS = 0.6;
const FILLER = new Set(
  "a always an and are as at be by for from in is it its of on or please so that the this to with".split(" "),
);
const NEGATION = /^(?:no|not|never|don't|dont|avoid|without|stop)$/;

type Subject = Pick<Basis, "kind" | "summary" | "signature" | "moments">;

/**
 * Finds which of the subjects added so far a draft is, though its cluster has grown or split or its wording has
 * changed: by its signature, by most of its moments, or by its words. Indexed, since every draft asks.
 */
export function sameLessonIndex<Owner>({ grows = false } = {}) {
  const known: { owner: Owner; moments: number; stems: number; negated: boolean }[] = [];
  const bySignature = new Map<string, number>();
  const byMoment = new Map<string, number[]>();
  const byStem = new Map<string, number[]>();

  function post(postings: Map<string, number[]>, keys: string[]): void {
    for (const key of keys) postings.set(key, [...(postings.get(key) ?? []), known.length]);
  }

  function shared(postings: Map<string, number[]>, keys: string[]): [index: number, count: number][] {
    const counts = new Map<number, number>();
    for (const key of keys)
      for (const index of postings.get(key) ?? []) counts.set(index, (counts.get(index) ?? 0) + 1);
    return [...counts].sort((a, b) => b[1] - a[1] || a[0] - b[0]);
  }

  return {
    add(subject: Subject, owner: Owner): void {
      const { stems, negated } = wordingOf(subject);
      if (subject.signature) bySignature.set(`${subject.kind} ${subject.signature}`, known.length);
      post(byMoment, momentsOf(subject));
      post(byStem, stems);
      known.push({ owner, moments: subject.moments.length, stems: stems.length, negated });
    },

    find(subject: Subject): Owner | undefined {
      const { stems, negated } = wordingOf(subject);
      // One shared prompt can hold two instructions, so a cluster has grown around an older one only if it has two of its moments.
      const overlaps = ([index, count]: [number, number]) =>
        count > MIN_SHARED_MOMENTS * subject.moments.length ||
        (grows && count >= 2 && count > MIN_SHARED_MOMENTS * (known[index]?.moments ?? 0));
      const readsAlike = ([index, count]: [number, number]) =>
        known[index]?.negated === negated && count >= MIN_SHARED_WORDS * (stems.length + known[index].stems - count);
      const index =
        bySignature.get(`${subject.kind} ${subject.signature}`) ??
        shared(byMoment, momentsOf(subject)).find(overlaps)?.[0] ??
        shared(byStem, stems).find(readsAlike)?.[0];
      return index === undefined ? undefined : known[index]?.owner;
    },
  };
}

// One message can hold several tags.
function momentsOf({ kind, moments }: Subject): string[] {
  return kind === "tag" ? [] : moments;
}

// Mistakes are all worded from one pattern, so their words say little about whether two are the same.
function wordingOf({ kind, summary }: Subject): { stems: string[]; negated: boolean } {
  const all = kind === "mistake" ? [] : words(summary).filter((word) => !FILLER.has(word));
  const stems = new Set(all.filter((word) => !NEGATION.test(word)).map(stem));
  return { stems: [...stems], negated: all.some((word) => NEGATION.test(word)) };
}
