/** A pattern that matches exactly this text, and stays readable: spaces and dashes are left alone. */
export function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}
