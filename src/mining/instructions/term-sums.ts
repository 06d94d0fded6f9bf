/**
 * Weights by term, for the millions of comparisons of a clustering. A Map keeps each weight in an object of its own,
 * and takes several times as long. Terms are hashes already, so their low bits choose the slot.
 */
export class TermSums {
  readonly terms: number[] = [];
  readonly weights: number[] = [];
  /** One more than a place in `terms`, or 0. At most half are taken. */
  #slots = [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];

  add(term: number, weight: number): void {
    const slot = this.#slotOf(term);
    const place = (this.#slots[slot] as number) - 1;
    if (place >= 0) {
      this.weights[place] = (this.weights[place] as number) + weight;
      return;
    }
    this.weights.push(weight);
    this.#slots[slot] = this.terms.push(term);
    if (this.terms.length * 2 <= this.#slots.length) return;
    this.#slots = new Array<number>(this.#slots.length * 4).fill(0);
    for (let at = 0; at < this.terms.length; at++) this.#slots[this.#slotOf(this.terms[at] as number)] = at + 1;
  }

  addAll({ terms, weights }: TermSums): void {
    for (let at = 0; at < terms.length; at++) this.add(terms[at] as number, weights[at] as number);
  }

  /** The dot product. */
  times(other: TermSums): number {
    const few = this.terms.length > other.terms.length ? other : this;
    const many = few === this ? other : this;
    const { terms, weights } = few;
    const slots = many.#slots;
    const mask = slots.length - 1;
    let sum = 0;
    // `#slotOf`, written out: a scan runs without inlining.
    for (let at = 0; at < terms.length; at++) {
      const term = terms[at] as number;
      for (
        let slot = term & mask, taken = slots[slot] as number;
        taken > 0;
        slot = (slot + 1) & mask, taken = slots[slot] as number
      ) {
        if (many.terms[taken - 1] !== term) continue;
        sum += (weights[at] as number) * (many.weights[taken - 1] as number);
        break;
      }
    }
    return sum;
  }

  #slotOf(term: number): number {
    const slots = this.#slots;
    let slot = term & (slots.length - 1);
    while (slots[slot] !== 0 && this.terms[(slots[slot] as number) - 1] !== term)
      slot = (slot + 1) & (slots.length - 1);
    return slot;
  }
}
