export type Content<Block = object> = string | (Block & { type?: string; text?: string })[] | null;

/** The text blocks of a message, which every agent writes either as a string or as a list. */
export function textBlocks(content: Content | undefined): string[] {
  if (typeof content === "string") return [content];
  if (!Array.isArray(content)) return [];
  return content.flatMap((block) => (typeof block.text === "string" ? block.text : []));
}

export function contentText(content: Content | undefined): string {
  return typeof content === "string" ? content : textBlocks(content).join("\n");
}
