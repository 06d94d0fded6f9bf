export type Content<Block = object> = string | (Block & { type?: string; text?: string })[] | null;

/** The text blocks of a message, which every agent writes either as a string or as a list. */
export function textBlocks(content: Content | undefined): string[] {
  if (typeof content === "string") return [content];
  if (!Array.isArray(content)) return [];
  return content.map((block) => block.text).filter((text) => typeof text === "string");
}

export function contentText(content: Content | undefined): string {
  return typeof content === "string" ? content : textBlocks(content).join("\n");
}

/** Stands for a prompt that is only an image. A prompt with nothing known in it must raise the format warning instead. */
export const IMAGE_ONLY = "[image]";

/** A user message's text blocks, or the stand-in for its image. */
export function promptBlocks(content: Content | undefined): string[] {
  const texts = textBlocks(content);
  const hasImage = () => Array.isArray(content) && content.some(({ type = "" }) => /image$/i.test(type));
  return texts.every((text) => text === "") && hasImage() ? [IMAGE_ONLY] : texts;
}

/** A message from an unknown speaker could be a prompt, so its line is reported and not passed over. */
export function checkRole(role: string | undefined, known: string[]): void {
  if (!known.includes(role ?? "")) throw new Error(`unknown role ${role}`);
}
