/** The object in a JSON text, trusted to have the given shape. Undefined if the text is broken or holds no object. */
export function parseObject<Shape extends object>(text: string): Shape | undefined {
  try {
    const value = JSON.parse(text);
    return typeof value === "object" && value !== null ? value : undefined;
  } catch {
    return undefined;
  }
}
