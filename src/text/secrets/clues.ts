/** Every key and token has a run of this many letters and digits, and little else does. */
const LONG_RUN_CHARS = 12;

/** A character is reduced to six bits, so that three of them index a table. */
const CODES = 64;
const OPENINGS = CODES ** 3;

// The low five bits of a letter are the same in both cases.
const codeOf = (unit: number) => (unit & 31) | (unit > 127 ? 32 : 0);

/** For each UTF-16 unit, its code in the low six bits, and in the seventh whether it is an ASCII letter or digit. */
const KINDS = new Uint8Array(0x10000);
for (let unit = 0; unit < KINDS.length; unit++) {
  KINDS[unit] = codeOf(unit) | (unit < 128 && /[a-z\d]/i.test(String.fromCharCode(unit)) ? CODES : 0);
}

// V8 has several kinds of string, and `charCodeAt` checks which on every call. Copying into an array is quicker.
const CHUNK_CHARS = 1 << 15;
const units = new Uint16Array(CHUNK_CHARS);
const bytes = Buffer.from(units.buffer);

export interface Clues {
  /** Where each long run of letters and digits starts. */
  runs: number[];
  /** Where one of the words may start, judging by its first three characters. */
  openings: number[];
}

/**
 * Finds the few places in a text that the rules need to look at. All stored text passes through here, and this one
 * loop is several times quicker than regular expressions that search for the same words.
 */
export function clueFinder(words: string[]): (text: string) => Clues {
  const isOpening = new Uint8Array(OPENINGS);
  for (const word of words.flatMap((one) => [one, one.toUpperCase()])) {
    const known = word.slice(0, 3).split("");
    const anyRest = CODES ** (3 - known.length);
    const first = known.reduce((code, character) => code * CODES + codeOf(character.charCodeAt(0)), 0) * anyRest;
    isOpening.fill(1, first, first + anyRest);
  }
  return (text) => {
    const clues: Clues = { runs: [], openings: [] };
    // The bundler turns a module's constants into variables, which the loop would load again for each character.
    const [chunk, kinds, opens] = [units, KINDS, isOpening];
    let lastThree = 0;
    let run = 0;
    for (let from = 0; from < text.length; from += CHUNK_CHARS) {
      const length = bytes.write(text.slice(from, from + CHUNK_CHARS), "utf16le") >> 1;
      for (let index = 0; index < length; index++) {
        const kind = kinds[chunk[index] as number] as number;
        lastThree = ((lastThree << 6) | (kind & 63)) & 0x3ffff;
        if (opens[lastThree] === 1 && from + index >= 2) clues.openings.push(from + index - 2);
        run = (run + 1) & -(kind >> 6);
        if (run === LONG_RUN_CHARS) clues.runs.push(from + index + 1 - run);
      }
    }
    return clues;
  };
}
