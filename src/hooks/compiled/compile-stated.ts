// A bundle of its own, with the Markdown parser. A hook loads it only when an instruction file or a lesson has changed.
import { readdirSync, rmSync, statSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { millisecondsInDay } from "date-fns/constants";
import { statedTo } from "../../lessons/files/stated.ts";
import { withDeadline } from "../state/deadline.ts";
import { writeVerified } from "../state/files.ts";
import { versionOf } from "../state/fingerprint.ts";
import { allLessons } from "./index-file.ts";
import type { Checkout, StatedLessons } from "./stated-lessons.ts";

const KEPT_MS = 30 * millisecondsInDay;

/** Returns the ids of the lessons that the files state, and keeps them in `file`. */
export function compileStated({ host, agent, index, place }: Checkout, file: string): string[] {
  const stated: StatedLessons = { fingerprint: index.fingerprint, sources: [], ids: [] };
  // Each version is taken before its file is read, so that a change in between makes the result stale at once.
  const onLook = (path: string) => stated.sources.push([relative(place.top, path), versionOf(path)]);
  try {
    // A repository's Markdown can be made to parse slowly, and a client runs the call if its hook times out.
    stated.ids = withDeadline(() => allLessons(index).filter(statedTo(host, place.top, agent, onLook))).map(
      ({ id }) => id,
    );
  } catch {
    // Then no lesson counts as stated, and all are said.
  }
  try {
    writeVerified(file, Buffer.from(JSON.stringify(stated)));
    // Worktrees come and go.
    for (const other of readdirSync(dirname(file)).map((name) => join(dirname(file), name))) {
      if (Date.now() - statSync(other).mtimeMs > KEPT_MS) rmSync(other, { force: true });
    }
  } catch {
    // Keeping it only saves time.
  }
  return stated.ids;
}
