import { judge } from "../../src/effect/verdict.ts";

function seeded(seed) {
  let state = seed;
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}

/** Each gives, family after family, a multiple of the average rate. */
export const MOODS = {
  steady: () => () => 1,
  // Exponential: most families are calm, and a few have most of the trouble.
  overdispersed: (random) => () => -Math.log(random()),
  // Runs of about five families at six times the calm rate, a fifth of the time.
  bursty: (random) => {
    let hot = random() < 0.2;
    return () => {
      hot = random() < (hot ? 0.8 : 0.05);
      return hot ? 3 : 0.5;
    };
  },
  both: (random) => {
    const [spread, runs] = [MOODS.overdispersed(random), MOODS.bursty(random)];
    return () => spread() * runs();
  },
};

/**
 * The share of each verdict over many histories. As people do, the lesson is accepted at a bad moment: the first time,
 * after `before` families, that the mistake was in the latest family and in `burst` of the last five.
 */
export function verdictShares({ mood, rate, removed, before, after, burst, runs = 400, seed = 20_260_101 }) {
  const random = seeded(seed);
  const shares = { working: 0, ignored: 0, "too early": 0, "no opportunity": 0 };
  for (let run = 0; run < runs; run++) {
    const next = MOODS[mood](random);
    const family = (left) => {
      const opportunities = 1 + Math.floor(-5 * Math.log(random()));
      const chance = Math.min(1, rate * next()) * left;
      return {
        opportunities,
        recurrences: Array.from({ length: opportunities }, random).filter((draw) => draw < chance).length,
      };
    };
    const earlier = Array.from({ length: before }, () => family(1));
    const atWorst = () =>
      earlier.at(-1).recurrences > 0 && earlier.slice(-5).filter((one) => one.recurrences).length >= burst;
    while (!atWorst()) earlier.push(family(1));
    const later = Array.from({ length: after }, () => family(1 - removed));
    shares[judge(earlier, later).verdict] += 1 / runs;
  }
  return shares;
}
