const USUAL_HOME = /(?<![\w.~/-])(?:[A-Z]:)?\/(?:(?:home|Users)\/[^/\s]+|root)(?=\/)/g;

/** Text with the home folder spelled `~`, as intake spells it in lessons. */
export function withTilde(text: string, home?: string): string {
  return (home && home !== "/" ? text.replaceAll(`${home}/`, "~/") : text).replace(USUAL_HOME, "~");
}
