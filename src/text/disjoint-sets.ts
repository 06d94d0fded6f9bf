/** Indexes that have been joined, directly or through others. The smallest index of a set stands for it. */
export class DisjointSets {
  readonly #parents: number[] = [];

  find(item: number): number {
    const parents = this.#parents;
    while (parents.length <= item) parents.push(parents.length);
    let root = item;
    while (parents[root] !== root) root = parents[root] as number;
    parents[item] = root;
    return root;
  }

  /** False if they were in one set already. */
  join(one: number, other: number): boolean {
    const [a, b] = [this.find(one), this.find(other)];
    this.#parents[Math.max(a, b)] = Math.min(a, b);
    return a !== b;
  }
}
