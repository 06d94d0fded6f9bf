import type { Mistake } from "./group.ts";

// Weights on the log-odds that a person would accept the candidate.
const PER_DOUBLING_OF_FAMILIES = 0.6;
const PER_DOUBLING_OF_SLIPS = 0.15;
const FOR_A_FIX = 0.6;
const FOR_LOOSER_GROUPING = -0.7;
const MAX_SCORE = 0.98;

export function scoreMistake({ cause, slips, families, looseness }: Mistake): number {
  const fixedIn = new Set(slips.flatMap(({ fix }) => fix?.call.family ?? [])).size;
  const logOdds =
    Math.log(cause.clarity / (1 - cause.clarity)) +
    PER_DOUBLING_OF_FAMILIES * Math.log2(families / 2) +
    PER_DOUBLING_OF_SLIPS * Math.log2(slips.length / families) +
    FOR_A_FIX * Math.min(fixedIn, 2) +
    FOR_LOOSER_GROUPING * Math.min(looseness, 1);
  return Math.min(MAX_SCORE, Math.round(1000 / (1 + Math.exp(-logOdds))) / 1000);
}
