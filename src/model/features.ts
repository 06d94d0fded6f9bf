/** Every feature is a number below this: the hash of an n-gram or a name. No text is kept. */
export const BUCKETS = 1 << 20;

/** A sparse vector. An index may occur twice, and then its values add up. */
export interface Vector {
  indexes: Int32Array;
  values: Float32Array;
}

const SPACE = 32;
const MAX_WORD_CHARS = 1000;
const FIRST_WIDE_CHARACTER = 0x2e80;

const step = (hash: number, code: number) => Math.imul(hash ^ code, 0x01000193);
const bucketOf = (hash: number) => Math.imul(hash ^ (hash >>> 15), 0x2c1b3c6d) >>> 12;

function hashOf(text: string, start = 0x811c9dc5, chars = text.length): number {
  let hash = start;
  for (let at = 0, end = Math.min(chars, text.length); at < end; at++) hash = step(hash, text.charCodeAt(at));
  return step(hash, SPACE);
}

export const featureIndex = (name: string) => bucketOf(hashOf(name));

// The buckets of the open block, each plus one, as a hash table that is just large enough to stay in the fastest cache.
let seen = new Int32Array(0);
let seenMask = 0;

/**
 * Collects the features of one example. Each call that adds n-grams adds a block: every distinct n-gram once, scaled
 * so that the block's length is `weight`. `space` keeps one text's n-grams apart from another's.
 * With `padding`, it is scaled as if it had that many more, so that each word of a very short text does not weigh much.
 * Scoring makes millions of features, so keep one of these and `clear` it between examples.
 */
export class Features {
  #indexes = new Int32Array(1024);
  #values = new Float32Array(1024);
  #count = 0;

  clear(): this {
    this.#count = 0;
    return this;
  }

  /** A flag or a measure. */
  add(name: string, value = 1): this {
    return this.addAt(featureIndex(name), value);
  }

  /** The same, for a name whose `featureIndex` is at hand. */
  addAt(index: number, value: number): this {
    if (value === 0) return this;
    this.#reserve(1);
    this.#indexes[this.#count] = index;
    this.#values[this.#count++] = value;
    return this;
  }

  /** Runs of 1 to `longest` words, each cut to `chars`. With `each`, that is every run's value, however many there are. */
  addWords(
    space: string,
    words: string[],
    { longest = 2, weight = 1, chars = MAX_WORD_CHARS, each = 0, padding = 0 } = {},
  ): this {
    const first = this.#openBlock(words.length * longest);
    const seed = hashOf(space);
    for (let start = 0; start < words.length; start++) {
      let hash = seed;
      for (let end = start; end < Math.min(words.length, start + longest); end++) {
        hash = hashOf(words[end] as string, hash, chars);
        this.#addOnce(bucketOf(hash));
      }
    }
    return this.#closeBlock(first, each ? each * Math.sqrt(this.#count - first) : weight, padding);
  }

  /** Runs of characters, in lower case. A Chinese, Japanese or Korean character says more, and counts as two. */
  addCharacters(space: string, text: string, { shortest = 3, longest = 5, weight = 1, padding = 0 } = {}): this {
    const plain = ` ${text.toLowerCase().replace(/\s+/g, " ").replaceAll("’", "'")} `;
    const first = this.#openBlock(plain.length * (longest - shortest + 1));
    const seed = step(hashOf(space), 0);
    for (let start = 0; start < plain.length; start++) {
      let hash = seed;
      for (let end = start, width = 0; end < plain.length; end++) {
        const code = plain.charCodeAt(end);
        width += code < FIRST_WIDE_CHARACTER ? 1 : 2;
        if (width > longest) break;
        hash = step(hash, code);
        if (width >= shortest) this.#addOnce(bucketOf(hash));
      }
    }
    return this.#closeBlock(first, weight, padding);
  }

  /** The features so far, valid until the next change. */
  view(): Vector {
    return { indexes: this.#indexes.subarray(0, this.#count), values: this.#values.subarray(0, this.#count) };
  }

  /** The features so far, to keep. */
  copy(): Vector {
    return { indexes: this.#indexes.slice(0, this.#count), values: this.#values.slice(0, this.#count) };
  }

  #openBlock(most: number): number {
    this.#reserve(most);
    const slots = 2 << (32 - Math.clz32(most));
    if (slots > seen.length) seen = new Int32Array(slots);
    else seen.fill(0, 0, slots);
    seenMask = slots - 1;
    return this.#count;
  }

  #addOnce(index: number): void {
    let slot = index & seenMask;
    for (; seen[slot] !== 0; slot = (slot + 1) & seenMask) if (seen[slot] === index + 1) return;
    seen[slot] = index + 1;
    this.#indexes[this.#count++] = index;
  }

  #closeBlock(first: number, weight: number, padding: number): this {
    this.#values.fill(weight / Math.sqrt(this.#count - first + padding), first, this.#count);
    return this;
  }

  #reserve(more: number): void {
    if (this.#count + more <= this.#indexes.length) return;
    const { indexes, values } = this.view();
    this.#indexes = new Int32Array(2 * (this.#count + more));
    this.#values = new Float32Array(this.#indexes.length);
    this.#indexes.set(indexes);
    this.#values.set(values);
  }
}
