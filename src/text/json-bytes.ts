/** JSON as DuckDB takes it fastest, and accepts it: it refuses the escape that stands for a lone surrogate. */
export function jsonBytes(value: unknown): Buffer {
  const json = JSON.stringify(value);
  if (!json.includes("\\ud")) return Buffer.from(json);
  return Buffer.from(
    json.replace(/\\(?:\\|(ud[89a-f][0-9a-f]{2}))/g, (whole, surrogate) => (surrogate ? "\ufffd" : whole)),
  );
}
