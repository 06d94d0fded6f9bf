import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { PRIVATE_FILE, PRIVATE_FOLDER, type Store } from "../../home/home.ts";
import { compileMatcher } from "../../policy/compile-matcher.ts";
import { messageOf } from "../../text/user-error.ts";
import {
  INDEX_VERSION,
  type Index,
  type IndexedLesson,
  indexBytes,
  indexFile,
  parseIndex,
  type Sections,
} from "./index-file.ts";
import { salvageLessons } from "./salvage-lessons.ts";
import { salvageSettings } from "./salvage-settings.ts";

export function compileIndex(store: Store, fingerprint: string, previous: Index | undefined): [Index, bytes: Buffer] {
  const config = salvageSettings(store, previous?.settings);
  const journal = salvageLessons(store, previous);
  const { lessons, decided } = journal;
  const faults = [...config.faults, ...journal.faults];
  const sections: Sections = { start: [], prompt: [], guard: [], call: [], failure: [], decided };
  for (const [position, lesson] of lessons.entries()) {
    try {
      addRows(sections, lesson, position);
    } catch (error) {
      faults.push(
        `The ${lesson.type} ${lesson.id} is not in force: ${messageOf(error)}. Mend it with: toldyou lessons edit`,
      );
    }
  }
  const header = { v: INDEX_VERSION, fingerprint, lessonCount: lessons.length, settings: config.settings, faults };
  const bytes = indexBytes(header, sections, lessons);
  const index = parseIndex(bytes);
  if (!index) throw new Error("the compiled index cannot be read back");
  return [index, bytes];
}

export function rebuildIndex(store: Store, fingerprint: string, previous: Index | undefined): Index {
  const [index, bytes] = compileIndex(store, fingerprint, previous);
  try {
    mkdirSync(dirname(indexFile(store)), { recursive: true, mode: PRIVATE_FOLDER });
    writeFileAtomic.sync(indexFile(store), bytes, { mode: PRIVATE_FILE });
  } catch {
    // On a full or read-only disk every hook compiles it anew, and the guards still hold.
  }
  return index;
}

function addRows(sections: Sections, lesson: IndexedLesson, position: number): void {
  const { commands, paths, tools, errors, keywords, uncommon } = compileMatcher(lesson);
  if (lesson.type === "protocol") sections.start.push({ position });
  if (keywords.length > 0) sections.prompt.push({ position, keywords, uncommon });
  if (errors.length > 0) sections.failure.push({ position, errors });
  if (commands.length + paths.length + tools.length > 0) {
    sections[lesson.type === "guard" ? "guard" : "call"].push({ position, commands, paths, tools });
  }
}
