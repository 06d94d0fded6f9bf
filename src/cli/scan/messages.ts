import type { Host } from "../../home/home.ts";
import { shownId } from "../../lessons/lesson.ts";
import type { TagChanges } from "../../queue/promote-tags.ts";
import type { ScanReport } from "../../scan/scan.ts";
import { plural, withCommas } from "../../text/plural.ts";
import { oneLine } from "../../text/terminal-safe.ts";
import { defaultFolders } from "../../transcripts/discover.ts";

const MAX_LISTED_FILES = 5;

export function scanSummary(report: ScanReport): string {
  const { files, sessions, families, prompts, candidates, stated, commands } = report;
  const among = [stated > 0 && `${withCommas(stated)} said once`, commands > 0 && plural(commands, "command")].filter(
    Boolean,
  );
  const notes = [
    files.unchanged > 0 && `${withCommas(files.unchanged)} unchanged`,
    files.skipped > 0 && `${plural(files.skipped, "other file")} skipped`,
  ].filter(Boolean);
  return [
    `Read ${plural(files.read, "transcript")}${notes.length > 0 ? ` (${notes.join(", ")})` : ""}.`,
    `History: ${plural(sessions, "session")} in ${plural(families, "conversation")}, ${plural(prompts, "prompt")}, ${plural(candidates + stated + commands, "candidate")}${among.length > 0 ? ` (of them ${among.join(", ")})` : ""}.`,
  ].join("\n");
}

export function scanWarnings({ broken, drifted, unreadable }: ScanReport): string[] {
  const brokenLines = broken.reduce((sum, { lines }) => sum + lines, 0);
  return [
    ...listed(
      `Warning: ${plural(brokenLines, "broken line")} skipped. The view broken_lines lists them.`,
      broken.map(
        ({ file, firstLine, reason, lines }) =>
          `${file}:${firstLine}: ${reason}${lines > 1 ? `, and ${lines - 1} more` : ""}`,
      ),
    ),
    ...listed(
      `Warning: ${plural(drifted.length, "transcript")} with replies but no recognised prompt. The format may have changed.`,
      drifted,
    ),
    ...listed(
      `Warning: ${plural(unreadable.length, "path")} could not be read. The next scan tries again.`,
      unreadable.map(({ path, reason }) => `${path}: ${reason}`),
    ),
  ];
}

function listed(heading: string, items: string[]): string[] {
  if (items.length === 0) return [];
  const more = items.length > MAX_LISTED_FILES ? [`${items.length - MAX_LISTED_FILES} more not shown`] : [];
  return [heading, ...[...items.slice(0, MAX_LISTED_FILES), ...more].map((item) => `  ${oneLine(item)}`)];
}

export function nothingFound(host: Host, paths: string[], { files }: ScanReport): string {
  const places = paths.length > 0 ? paths : defaultFolders(host).map(({ folder }) => folder);
  const skipped = files.skipped > 0 ? ` (${plural(files.skipped, "other file")} skipped)` : "";
  return [
    `No transcripts found${skipped}. Looked in:`,
    ...places.map((place) => `  ${oneLine(place)}`),
    "Point at yours with --path, or see an example with: toldyou demo",
  ].join("\n");
}

export function tagLines({ promoted, retired }: TagChanges): string[] {
  return [
    ...promoted.map(({ lesson, candidate: { scope, summary } }) =>
      oneLine(`Promoted a #lesson tag to hint ${shownId({ id: lesson })} for ${scope ?? "all projects"}: ${summary}`),
    ),
    ...retired.map((lesson) => oneLine(`Retired ${shownId(lesson)}, whose tag was cancelled: ${lesson.summary}`)),
    ...(promoted.length > 0 ? ["To take one back: toldyou lessons retire ID"] : []),
  ];
}
