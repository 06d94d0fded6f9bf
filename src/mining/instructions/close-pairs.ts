// A long history has millions of pairs, too many for an object each, so all here is in flat arrays.

// Each text meets only this many others on each of its heaviest terms, which keeps the work linear.
const TERMS_LOOKED_UP = 5;
const MET_PER_TERM = 12;
/** A likeness and a pair's number share the 53 bits of one number, which sorts far quicker than with a comparison. */
const LIKENESS_STEPS = 2 ** 24;
const MAX_PAIRS = 2 ** 28;

/** Pair n is `ones[n]` and `others[n]`. */
export interface Pairs {
  ones: Int32Array;
  others: Int32Array;
  likenesses: Float64Array;
}

/** The entries from `starts[n]` up to `starts[n + 1]` are text n's. Terms are numbered from 0, in order of appearance. */
interface Entries {
  starts: Int32Array;
  texts: Int32Array;
  terms: Int32Array;
  weights: Float64Array;
  termCount: number;
}

/** The pairs of subjects that are at least this alike, the most alike first. */
export function closePairs(subjects: Map<number, number>[], leastLikeness: number): Pairs {
  const entries = entriesOf(subjects);
  const { starts, terms, weights } = entries;
  const met = meetings(entries, leastLikeness);
  const found = emptyPairs(met.others.length);
  const own = new Float64Array(entries.termCount);
  let count = 0;
  for (let one = 0; one < subjects.length; one++) {
    const [first, end] = [starts[one] as number, starts[one + 1] as number];
    for (let at = first; at < end; at++) own[terms[at] as number] = weights[at] as number;
    for (let meeting = met.starts[one] as number; meeting < (met.starts[one + 1] as number); meeting++) {
      const other = met.others[meeting] as number;
      let likeness = 0;
      for (let at = starts[other] as number, last = starts[other + 1] as number; at < last; at++) {
        likeness += (own[terms[at] as number] as number) * (weights[at] as number);
      }
      if (likeness < leastLikeness) continue;
      found.ones[count] = one;
      found.others[count] = other;
      found.likenesses[count++] = likeness;
    }
    for (let at = first; at < end; at++) own[terms[at] as number] = 0;
  }
  return mostAlikeFirst(found, count);
}

function entriesOf(subjects: Map<number, number>[]): Entries {
  const size = subjects.reduce((sum, subject) => sum + subject.size, 0);
  const starts = new Int32Array(subjects.length + 1);
  const [texts, terms, weights] = [new Int32Array(size), new Int32Array(size), new Float64Array(size)];
  const numbers = new Map<number, number>();
  let [text, count] = [0, 0];
  const add = (weight: number, term: number) => {
    let number = numbers.get(term);
    if (number === undefined) number = numbers.set(term, numbers.size).size - 1;
    texts[count] = text;
    terms[count] = number;
    weights[count++] = weight;
  };
  for (const subject of subjects) {
    subject.forEach(add);
    starts[++text] = count;
  }
  return { starts, texts, terms, weights, termCount: numbers.size };
}

/** For each term, the entries of the texts that have it among their heaviest, the heaviest first. */
function holdersOf({ starts, terms, weights, termCount }: Entries): number[][] {
  const holders = Array.from({ length: termCount }, (): number[] => []);
  for (let text = 0; text + 1 < starts.length; text++) {
    const [first, end] = [starts[text] as number, starts[text + 1] as number];
    for (let at = first; at < end; at++) {
      const weight = weights[at] as number;
      let heavier = 0;
      for (let rival = first; rival < end && heavier < TERMS_LOOKED_UP; rival++) {
        if ((weights[rival] as number) > weight || (weights[rival] === weight && rival < at)) heavier++;
      }
      if (heavier < TERMS_LOOKED_UP) holders[terms[at] as number]?.push(at);
    }
  }
  const heaviestFirst = (one: number, other: number) => (weights[other] as number) - (weights[one] as number);
  return holders.map((list) => list.sort(heaviestFirst));
}

/**
 * On each term, a text meets the next few texts that give the term about the same weight. Gives for each text the later
 * ones that it meets, ascending, from `starts[n]` up to `starts[n + 1]`.
 */
function meetings(entries: Entries, leastLikeness: number) {
  const { texts, weights } = entries;
  const count = entries.starts.length - 1;
  const [lists, places] = [holdersOf(entries), new Int32Array(texts.length).fill(-1)];
  for (const list of lists) for (let place = 0; place < list.length; place++) places[list[place] as number] = place;
  const starts = new Int32Array(count + 1);
  const others = new Int32Array(count * TERMS_LOOKED_UP * MET_PER_TERM);
  const lastMet = new Int32Array(count).fill(-1);
  let size = 0;
  for (let text = 0; text < count; text++) {
    const first = size;
    for (let at = entries.starts[text] as number; at < (entries.starts[text + 1] as number); at++) {
      const place = places[at] as number;
      if (place < 0) continue;
      const list = lists[entries.terms[at] as number] as number[];
      const end = Math.min(list.length, place + MET_PER_TERM + 1);
      for (let near = Math.max(0, place - MET_PER_TERM); near < end; near++) {
        const entry = list[near] as number;
        const other = texts[entry] as number;
        if (other <= text || lastMet[other] === text) continue;
        // If no term gives this much, those that were looked up cannot together make the two alike.
        if ((weights[at] as number) * (weights[entry] as number) * TERMS_LOOKED_UP < leastLikeness) continue;
        lastMet[other] = text;
        others[size++] = other;
      }
    }
    if (size - first > 1) others.subarray(first, size).sort();
    starts[text + 1] = size;
  }
  return { starts, others: others.subarray(0, size) };
}

function emptyPairs(count: number): Pairs {
  return { ones: new Int32Array(count), others: new Int32Array(count), likenesses: new Float64Array(count) };
}

/** Those that are equal but for rounding keep their order. */
function mostAlikeFirst({ ones, others, likenesses }: Pairs, count: number): Pairs {
  const keys = new Float64Array(count);
  for (let pair = 0; pair < count; pair++) {
    keys[pair] = (LIKENESS_STEPS - Math.round((likenesses[pair] as number) * LIKENESS_STEPS)) * MAX_PAIRS + pair;
  }
  keys.sort();
  const sorted = emptyPairs(count);
  for (let place = 0; place < count; place++) {
    const key = keys[place] as number;
    const pair = key - Math.floor(key / MAX_PAIRS) * MAX_PAIRS;
    sorted.ones[place] = ones[pair] as number;
    sorted.others[place] = others[pair] as number;
    sorted.likenesses[place] = likenesses[pair] as number;
  }
  return sorted;
}
