/** Indexes that have been joined, directly or through others. The smallest index of a set stands for it. */
export class DisjointSets {
  readonly #parents = new Map<number, number>();

  find(item: number): number {
    let root = item;
    for (let next = this.#parents.get(root); next !== undefined; next = this.#parents.get(root)) root = next;
    if (root !== item) this.#parents.set(item, root);
    return root;
  }

  /** False if they were in one set already. */
  join(one: number, other: number): boolean {
    const [a, b] = [this.find(one), this.find(other)];
    if (a !== b) this.#parents.set(Math.max(a, b), Math.min(a, b));
    return a !== b;
  }
}
