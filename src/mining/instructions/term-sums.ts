const FIRST_SLOTS = 4;

/**
 * The summed weights by term of each cluster, for the millions of comparisons of a clustering. Each is a hash table in
 * one shared array: Maps take several times as long. Terms are hashes already, so their low bits choose the slot.
 */
export class TermSums {
  /** By slot: one more than its term, or 0. At most half of a cluster's slots are taken. */
  #keys = new Int32Array(0);
  #weights = new Float64Array(0);
  #used = 0;
  /** By cluster: where its slots begin, how many it has, and how many are taken. */
  readonly #starts: Int32Array;
  readonly #slots: Int32Array;
  readonly #taken: Int32Array;

  /** Each subject starts as a cluster of its own. */
  constructor(subjects: Map<number, number>[]) {
    this.#starts = new Int32Array(subjects.length);
    this.#slots = new Int32Array(subjects.length);
    this.#taken = new Int32Array(subjects.length);
    subjects.forEach((subject, cluster) => {
      this.#reserve(cluster, subject.size);
      subject.forEach((weight, term) => {
        this.#add(cluster, term + 1, weight);
      });
    });
  }

  /** Adds the second cluster to the first. */
  join(kept: number, other: number): void {
    if ((this.#slots[other] as number) > (this.#slots[kept] as number)) {
      for (const list of [this.#starts, this.#slots, this.#taken]) {
        [list[kept], list[other]] = [list[other] as number, list[kept] as number];
      }
    }
    this.#reserve(kept, (this.#taken[kept] as number) + (this.#taken[other] as number));
    this.#addAll(kept, this.#starts[other] as number, this.#slots[other] as number);
  }

  /** The dot product. */
  times(one: number, other: number): number {
    const keys = this.#keys;
    const few = (this.#slots[one] as number) > (this.#slots[other] as number) ? other : one;
    const many = few === one ? other : one;
    const start = this.#starts[many] as number;
    const mask = (this.#slots[many] as number) - 1;
    let sum = 0;
    for (let at = this.#starts[few] as number, end = at + (this.#slots[few] as number); at < end; at++) {
      const key = keys[at] as number;
      if (key === 0) continue;
      let slot = key & mask;
      while (keys[start + slot] !== 0 && keys[start + slot] !== key) slot = (slot + 1) & mask;
      if (keys[start + slot] === key) sum += (this.#weights[at] as number) * (this.#weights[start + slot] as number);
    }
    return sum;
  }

  #add(cluster: number, key: number, weight: number): void {
    const keys = this.#keys;
    const start = this.#starts[cluster] as number;
    const mask = (this.#slots[cluster] as number) - 1;
    let slot = key & mask;
    while (keys[start + slot] !== 0 && keys[start + slot] !== key) slot = (slot + 1) & mask;
    if (keys[start + slot] === 0) (this.#taken[cluster] as number)++;
    keys[start + slot] = key;
    (this.#weights[start + slot] as number) += weight;
  }

  #addAll(cluster: number, start: number, slots: number): void {
    for (let at = start; at < start + slots; at++) {
      if (this.#keys[at] !== 0) this.#add(cluster, this.#keys[at] as number, this.#weights[at] as number);
    }
  }

  /** Moves a cluster to a larger table if it has no room for so many terms. */
  #reserve(cluster: number, terms: number): void {
    const start = this.#starts[cluster] as number;
    const before = this.#slots[cluster] as number;
    let slots = Math.max(before, FIRST_SLOTS);
    while (slots < 2 * terms) slots *= 2;
    if (slots === before) return;
    if (this.#used + slots > this.#keys.length) {
      const [keys, weights] = [this.#keys, this.#weights];
      this.#keys = new Int32Array(2 * (this.#used + slots));
      this.#weights = new Float64Array(this.#keys.length);
      this.#keys.set(keys);
      this.#weights.set(weights);
    }
    this.#starts[cluster] = this.#used;
    this.#slots[cluster] = slots;
    this.#taken[cluster] = 0;
    this.#used += slots;
    this.#addAll(cluster, start, before);
  }
}
