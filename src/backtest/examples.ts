import type { History } from "../history/history.ts";
import { findMoments, type StoredMoment } from "../history/moments.ts";
import { matchesCall, parseCall } from "../policy/match-call.ts";
import type { Matcher } from "../policy/matcher.ts";
import type { Match } from "./find-matches.ts";

export interface Example extends StoredMoment {
  /** The part to show in one line. In a long chain, that is the command that matched. Foreign text. */
  excerpt: string;
}

export async function latestExamples(
  history: History,
  matcher: Matcher,
  matches: Match[],
  count: number,
): Promise<Example[]> {
  const latest = matches.toSorted((one, other) => other.atMs - one.atMs).slice(0, count);
  if (latest.length === 0) return [];
  const moments = await findMoments(
    history,
    latest.map(({ id }) => id),
  );
  return moments.reverse().map((moment) => ({ ...moment, excerpt: excerptOf(moment, matcher) }));
}

function excerptOf({ kind, tool, text, paths }: StoredMoment, { commands }: Matcher): string {
  if (kind === "call" && tool !== "shell") return `${tool} ${paths.join(" ") || (text ?? "")}`;
  const call = parseCall({ tool: "shell", command: kind === "call" ? (text ?? "") : "", paths: [] });
  const matched = call.commands.find((one) =>
    matchesCall({ commands, paths: [], tools: [] }, { ...call, commands: [one] }),
  );
  return matched?.text ?? text ?? "";
}
