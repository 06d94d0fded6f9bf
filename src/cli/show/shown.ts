/** One thing, ready to print either way. */
export interface Shown {
  json: object;
  lines: string[];
}
