import { messageOf, UserError } from "../text/user-error.ts";
import type { Store } from "./home.ts";

// DuckDB passes on the system's words, and Node its codes.
const NO_ROOM = /No space left|ENOSPC|quota exceeded|EDQUOT|File too large|EFBIG/i;
const NO_ACCESS = /Permission denied|EACCES|EPERM|Read-only file system|EROFS|ENOTDIR/i;

/** A full disk or a store that cannot be used, as an error with a next step. Any other error is returned as it is. */
export function explainFileFault(store: Store, error: unknown): unknown {
  if (error instanceof UserError) return error;
  const [message = ""] = messageOf(error).split("\n");
  if (NO_ROOM.test(message)) {
    return new UserError(
      `there is no room left to write in ${store.folder}.\nFree some space and run this again; nothing stored was lost.`,
    );
  }
  if (NO_ACCESS.test(message) && message.includes(store.folder)) {
    return new UserError(
      `cannot use the store (${message}).\nMake ${store.folder} a folder that you can read and write, or set TOLDYOU_HOME.`,
    );
  }
  return error;
}
