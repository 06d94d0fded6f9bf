import type { Subject } from "../../model/likeness.ts";
import { closePairs } from "./close-pairs.ts";
import { TermSums } from "./term-sums.ts";

const LIKENESS_STEP = 0.05;

export interface Group {
  /** Indexes into the subjects, ascending. */
  members: number[];
  /** The mean likeness at which its last parts were joined. */
  likeness: number;
}

/**
 * Average linkage, from the most alike down to `leastLikeness`. Gives each group as it stood after every step at
 * which it grew, so the groups nest.
 */
export function groupAlike(subjects: Subject[], leastLikeness: number): Group[] {
  const { ones, others, likenesses } = closePairs(subjects, leastLikeness);
  const sums = new TermSums(subjects);
  // By subject: its cluster's number, which is that of the cluster's first member.
  const clusterOf = Int32Array.from(subjects.keys());
  const sizes = new Int32Array(subjects.length).fill(1);
  const membersOf = subjects.map((_, index) => [index]);
  const nested: Group[] = [];
  // By pair: the product of its clusters' sums, which holds for as long as they have that many members.
  const products = likenesses.slice();
  const productMembers = new Int32Array(ones.length).fill(2);

  function join(first: number, later: number): void {
    sums.join(first, later);
    for (const member of membersOf[later]?.splice(0) ?? []) {
      clusterOf[member] = first;
      sizes[first] = membersOf[first]?.push(member) ?? 0;
    }
  }

  /** Gives the clusters that grew. Two that are found too far apart are not tried again in this step. */
  function joinDownTo(likeness: number): Set<number> {
    const grown = new Set<number>();
    const apart = new Array<number[] | undefined>(subjects.length);
    for (let pair = 0; pair < ones.length && (likenesses[pair] as number) >= likeness; pair++) {
      const one = clusterOf[ones[pair] as number] as number;
      const other = clusterOf[others[pair] as number] as number;
      if (one === other) continue;
      const ourSize = sizes[one] as number;
      const theirSize = sizes[other] as number;
      if (ourSize < theirSize ? apart[one]?.includes(other) : apart[other]?.includes(one)) continue;
      if (productMembers[pair] !== ourSize + theirSize) products[pair] = sums.times(one, other);
      productMembers[pair] = ourSize + theirSize;
      // The mean of the cosines between two clusters is the product of their sums, over the number of pairs.
      if ((products[pair] as number) < likeness * ourSize * theirSize) {
        apart[one] ??= [];
        apart[other] ??= [];
        apart[one].push(other);
        apart[other].push(one);
      } else {
        join(Math.min(one, other), Math.max(one, other));
        grown.add(Math.min(one, other));
      }
    }
    return grown;
  }

  for (let step = Math.round(1 / LIKENESS_STEP) - 1; step * LIKENESS_STEP > leastLikeness - 1e-9; step--) {
    const likeness = step * LIKENESS_STEP;
    for (const cluster of joinDownTo(likeness)) {
      if (clusterOf[cluster] !== cluster) continue;
      nested.push({ members: membersOf[cluster]?.toSorted((a, b) => a - b) ?? [], likeness });
    }
  }
  return nested;
}
