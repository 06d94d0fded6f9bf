/** Every key and token has a run of this many letters and digits, and little else does. */
const LONG_RUN_CHARS = 12;

const BITS_PER_CHARACTER = 6;
const CODES = 1 << BITS_PER_CHARACTER;
const OPENINGS = CODES ** 3;

// The low five bits of a letter are the same in both cases.
const codeOf = (unit: number) => (unit & 31) | (unit > 127 ? 32 : 0);
const IS_ALPHANUMERIC = Uint8Array.from({ length: 128 }, (_, unit) =>
  Number(/[a-z\d]/i.test(String.fromCharCode(unit))),
);

export interface Clues {
  /** Where each long run of letters and digits starts. */
  runs: number[];
  /** Where one of the words may start, judging by its first three characters. */
  openings: number[];
}

/**
 * Finds the few places in a text that the rules need to look at. All stored text passes through here, and this one
 * loop takes a tenth of the time that regular expressions take to search for the same words.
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
    let lastThree = 0;
    let run = 0;
    for (let index = 0; index < text.length; index++) {
      const unit = text.charCodeAt(index);
      lastThree = ((lastThree << BITS_PER_CHARACTER) | codeOf(unit)) & (OPENINGS - 1);
      if (isOpening[lastThree] === 1 && index >= 2) clues.openings.push(index - 2);
      run = unit < 128 ? (run + 1) * (IS_ALPHANUMERIC[unit] as number) : 0;
      if (run === LONG_RUN_CHARS) clues.runs.push(index + 1 - run);
    }
    return clues;
  };
}
