import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { unescape as percentDecoded } from "node:querystring";
import { agentSettings } from "../../agents/settings.ts";
import { parseObject } from "../../text/parse-object.ts";
import type { Sqlite } from "../sqlite/sqlite.ts";

const CHAT_LIST = "SELECT CAST(value AS TEXT) AS value FROM ItemTable WHERE key = 'composer.composerData'";

/** The folders of the editor's workspaces, which it keeps beside the database of chats. */
export function cursorWorkspaces(sibling: Sqlite, databasePath: string) {
  const storage = join(databasePath, "..", "..", "workspaceStorage");

  function folderOf(workspace: string | undefined): string | undefined {
    if (!workspace || !/^[\w-]+$/.test(workspace)) return undefined;
    const { folder, workspace: file } = agentSettings(join(storage, workspace, "workspace.json"));
    return folderAt(folder) ?? folderAt(file)?.replace(/\/[^/]+\.code-workspace$/, "");
  }

  /** Older versions list a workspace's chats only in a database of its own. */
  function folderByChat(): Map<string, string> {
    const folders = new Map<string, string>();
    for (const workspace of existsSync(storage) ? readdirSync(storage) : []) {
      const folder = folderOf(workspace);
      if (folder)
        for (const chat of chatsIn(sibling, join(storage, workspace, "state.vscdb"))) folders.set(chat, folder);
    }
    return folders;
  }

  return { folderOf, folderByChat };
}

/** Without its list, a workspace's chats are still read, and only lack a project. */
function chatsIn(sibling: Sqlite, path: string): string[] {
  let database: Sqlite | undefined;
  try {
    database = sibling.openOther(path);
    const list = parseObject<{ allComposers?: { composerId: string }[] }>(
      database.all<{ value: string }>(CHAT_LIST)[0]?.value ?? "",
    );
    return list?.allComposers?.map(({ composerId }) => composerId) ?? [];
  } catch {
    return [];
  } finally {
    database?.close();
  }
}

/** Not `fileURLToPath`: the folder may be remote, or on another kind of system. */
export function folderAt(uri: unknown): string | undefined {
  if (typeof uri !== "string") return undefined;
  const path = /^[\w-]+:\/\/[^/]*(\/.*)$/.exec(uri)?.[1];
  return path && percentDecoded(path).replace(/^\/(?=[a-z]:)/i, "");
}
