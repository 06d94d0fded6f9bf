/** "1 family", "1,204 families". */
export function plural(count: number, one: string, many = `${one.replace(/(?<![aeiou])y$/, "ie")}s`): string {
  return `${withCommas(count)} ${count === 1 ? one : many}`;
}

/** "1,204". The first use of `toLocaleString` takes 15 ms. */
export const withCommas = (count: number) =>
  String(Number(count.toFixed(3))).replace(/(?<!\.\d*)\B(?=(?:\d{3})+\b)/g, ",");
