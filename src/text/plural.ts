/** "1 family", "1,204 families". */
export function plural(count: number, one: string, many = `${one.replace(/(?<![aeiou])y$/, "ie")}s`): string {
  return `${count.toLocaleString("en-US")} ${count === 1 ? one : many}`;
}
