export interface Tag {
  cancels: boolean;
  tool: string;
  trigger: string;
  problem: string;
  solution: string;
  tags: string;
}

const OPENING = /^#lesson(:cancel)?$/;
// Models also write fields as list items, or with the name in bold.
const FIELD = /^(?:[-*] )?\**(tool|trigger|problem|solution|tags)\**:\**\s*(.*)$/i;

type Field = Exclude<keyof Tag, "cancels">;

/** The `#lesson` and `#lesson:cancel` blocks in an assistant's text. One that is never closed is no tag. */
export function parseTags(text: string): Tag[] {
  const tags: Tag[] = [];
  let open: Tag | undefined;
  let field: Field | undefined;
  for (const line of text.split("\n").map((one) => one.trim())) {
    const opening = OPENING.exec(line);
    if (opening) {
      open = { cancels: Boolean(opening[1]), tool: "", trigger: "", problem: "", solution: "", tags: "" };
      field = open.cancels ? "problem" : undefined;
    } else if (open && line === (open.cancels ? "#/lesson:cancel" : "#/lesson")) {
      tags.push(open);
      open = undefined;
    } else if (open) {
      const [, name, value = line] = FIELD.exec(line) ?? [];
      field = name ? (name.toLowerCase() as Field) : field;
      if (field) open[field] = `${open[field]} ${value}`.trim();
    }
  }
  return tags;
}
