import { folderSlug, normalFolder } from "../../projects/folder-name.ts";
import { elementText } from "../../text/typed-text.ts";
import { type Content, contentText } from "../moments/content-text.ts";
import { occurrences } from "../moments/keys.ts";
import type { NumberedRow, Reader } from "../moments/reader.ts";
import type { MomentOf } from "../moments/transcript.ts";

interface Row {
  role?: string;
  type?: string;
  error?: unknown;
  message?: { content?: Content<{ name?: string; input?: unknown }> };
}

// The plan's title may come before it.
export const PLAN_BUTTON = "Implement the plan as specified";
const LOCATION = /(?:([^/]+)\/agent-transcripts\/)?(?:([^/]+)\/subagents\/|[^/]+\/)?([^/]+?)\.(?:jsonl\.[^/]+|\w+)$/;

export const cursor: Reader<Row> = {
  agent: "cursor",
  recognises: ({ role, type, message }) =>
    (role === "user" || role === "assistant") && !type && Boolean(message?.content),
  document: { extension: ".txt", rows: legacyRows },

  open(recorder, file) {
    const { session } = recorder;
    const [, slug, parent, id = file.path] = LOCATION.exec(normalFolder(file.path)) ?? [];
    Object.assign(session, { id, folderSlug: slug });
    if (parent) Object.assign(session, { mode: "subagent", parent: { id: parent, reason: "subagent" } });
    const untagged: MomentOf<"prompt">[] = [];
    let hasTags = false;

    // Rows have no ids. A row is known by its content, and by how often that came before.
    const count = occurrences();
    function keyOf(text: string): string {
      const opening = text.slice(0, 200);
      return `${id} ${opening} ${count(opening)}`;
    }

    function user(text: string): void {
      const stamp = /<timestamp>([^<]{1,100})<\/timestamp>/.exec(text)?.[1];
      recorder.at(stamp?.replace(/^\w+day, /, "").replace(/\(UTC(.*)\)/, "GMT$1"));
      const query = elementText(text, "user_query")?.trim();
      // A stamped line that comes again is Cursor's copy, not the person's.
      const key = stamp ? `${id} ${stamp} ${query}` : keyOf(query ?? text);
      for (const [, name = ""] of text.matchAll(/^Skill Name: (.+)$/gm)) recorder.skill(key, name.trim(), "command");
      hasTags ||= query !== undefined;
      if (query === undefined) {
        const moment = recorder.user(key, [text]);
        if (moment?.kind === "prompt") untagged.push(moment);
      } else if (query.includes(PLAN_BUTTON)) recorder.automated(key, query, "harness");
      else recorder.user(key, [query]);
    }

    return {
      row({ role, type, error, message }) {
        const content = message?.content;
        if (type === "turn_ended" && /abort/i.test(JSON.stringify(error ?? ""))) recorder.interrupt(keyOf("interrupt"));
        if (role === "user") user(contentText(content));
        if (role !== "assistant") return;
        const text = contentText(content).replaceAll("[REDACTED]", "");
        recorder.message(keyOf(text), text);
        for (const { type: blockType, name = "", input } of Array.isArray(content) ? content : []) {
          if (blockType !== "tool_use") continue;
          const call = recorder.call(keyOf(name), "", name, input);
          session.cwd ??= folderWithSlug(call.paths ?? call.cwd, slug);
        }
      },
      end() {
        // Only versions that never tag a query leave typed text bare. In the others, bare text is injected.
        if (hasTags) for (const prompt of untagged) recorder.demote(prompt);
      },
    };
  },
};

/** A slug cannot be turned back into a path, but a path that the agent used can be checked against it. */
function folderWithSlug(path: string | undefined, slug: string | undefined): string | undefined {
  if (!path || !slug) return undefined;
  const parts = normalFolder(path).split("/");
  const folders = parts.map((_, index) => parts.slice(0, index + 1).join("/"));
  return folders.find((folder) => `-${folderSlug(folder)}`.endsWith(`-${folderSlug(slug)}`));
}

function legacyRows(text: string): NumberedRow<Row>[] {
  const turns: { line: number; role: string; lines: string[] }[] = [];
  for (const [index, line] of text.split(/\r?\n/).entries()) {
    const role = /^(user|assistant):\s*$/.exec(line)?.[1];
    if (role && (role === "user" || turns.length > 0)) turns.push({ line: index + 1, role, lines: [] });
    else turns.at(-1)?.lines.push(line);
  }
  return turns.map(({ line, role, lines }) => {
    const body = lines.join("\n");
    const content =
      role === "user" ? body : body.split(/^(?=\[(?:Thinking|Tool call|Tool result)\])/m).map(legacyBlock);
    return { line, row: { role, message: { content } } };
  });
}

function legacyBlock(part: string) {
  const name = /^\[Tool call\] (\S+)/.exec(part)?.[1];
  if (!name) return { type: "text", text: part.replace(/^\[Thinking\][\s\S]*?(?:\n\n|$)|^\[Tool result\].*/, "") };
  const fields = Array.from(part.matchAll(/^ {2}(\w+): (.*)$/gm), ([, key, value]) => [key, value?.trimEnd()]);
  return { type: "tool_use", name, input: Object.fromEntries(fields) };
}
