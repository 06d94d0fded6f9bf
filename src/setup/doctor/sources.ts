import { accessSync, constants, existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { uniqBy } from "es-toolkit";
import type { Host } from "../../home/home.ts";
import { plural } from "../../text/plural.ts";
import { messageOf } from "../../text/user-error.ts";
import {
  defaultFolders,
  discoverIn,
  type FoundFile,
  otherSources,
  type Unreadable,
} from "../../transcripts/discover.ts";
import { type Check, ok, warning } from "./check.ts";

export interface AgentFiles {
  agent: string;
  /** Or the one file, if that is a database or a list of prompts. */
  folder: string;
  files: FoundFile[];
}

export function findSources(host: Host): { sources: AgentFiles[]; unreadable: Unreadable[] } {
  const places = [...defaultFolders(host), ...otherSources(host).map(({ agent, file }) => ({ agent, folder: file }))];
  const found = uniqBy(places, ({ folder }) => folder).map(({ agent, folder }) => ({
    agent,
    folder,
    ...discoverIn([folder]),
  }));
  const denied = found.flatMap(({ files }) => files.flatMap(({ path }) => accessFault(path) ?? []));
  return {
    sources: found.filter(({ files }) => files.length > 0),
    unreadable: [...found.flatMap((one) => one.unreadable), ...denied],
  };
}

export const isOneFile = (place: string) => statSync(place, { throwIfNoEntry: false })?.isFile();

function accessFault(path: string): Unreadable | undefined {
  try {
    accessSync(path, constants.R_OK);
    return undefined;
  } catch (error) {
    return { path, reason: messageOf(error) };
  }
}

export function checkSources(host: Host, { sources, unreadable }: ReturnType<typeof findSources>): Check[] {
  const checks = sources.map(({ agent, folder, files }) =>
    ok("sources", isOneFile(folder) ? `${agent}: ${folder}` : `${agent}: ${plural(files.length, "file")} in ${folder}`),
  );
  if (existsSync(join(host.cwd, ".specstory", "history"))) {
    checks.push(ok("sources", "SpecStory's chats here are read only when asked: toldyou scan --path .specstory"));
  }
  if (sources.length === 0) {
    const folders = defaultFolders(host).map(({ folder }) => folder);
    checks.push(
      warning("sources", `No transcripts in ${folders.join(", ")}`, "Run: toldyou scan --path FOLDER, or toldyou demo"),
    );
  }
  const [first] = unreadable;
  if (first) {
    const message = `${plural(unreadable.length, "path")} cannot be read, such as ${first.path} (${first.reason})`;
    checks.push(warning("sources", message, "Give your user read access, then run: toldyou scan"));
  }
  return checks;
}
