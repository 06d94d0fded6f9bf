/** Adds token counts as a file gives them: any can be missing, or be a number written as text. */
export function tokenSum(...counts: unknown[]): number {
  return counts.reduce<number>((sum, count) => sum + (Number.isSafeInteger(Number(count)) ? Number(count) : 0), 0);
}
