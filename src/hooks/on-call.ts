import { resolve } from "node:path";
import { once } from "es-toolkit";
import type { GuardCall } from "../policy/guards/guard.ts";
import { failedClosed, guardsWatching, mayTeachGuards } from "../policy/guards/names.ts";
import { matchesCall, mayMatchCall, parseCall } from "../policy/match-call.ts";
import { MARKER } from "../text/typed-text.ts";
import { messageOf } from "../text/user-error.ts";
import type { Reply } from "./adapters/event.ts";
import { withDeadline } from "./deadline.ts";
import { lessonsHere, lessonsMatching } from "./find-lessons.ts";
import { logGiven, sayLessons } from "./say-lessons.ts";
import { harmless, type Situation } from "./situation.ts";
import { readSession } from "./state/session.ts";

// A deadline starts a thread, so a short command is parsed without one.
const MAX_UNTIMED_CHARS = 1_000;

/** Guards come first and fail closed. Everything after them fails open. */
export async function onCall(situation: Situation, given: GuardCall): Promise<Reply> {
  const { host, event, place, index } = situation;
  const call = {
    ...given,
    cwd: given.cwd ? resolve(event.cwd, given.cwd) : event.cwd,
    home: host.userHome,
    get top() {
      return place.top;
    },
  };
  const matching = callMatcher(situation, call);
  const forbidden = await guardLessons(situation, call, matching);
  if (forbidden.denial) return forbidden;
  const judged = await builtInGuards(situation, call);
  if (judged.denial) return judged;

  const said = await harmless(host, () => sayLessons(situation, "call", matching("call")));
  if (said?.denial) return said;
  if (mayTeachGuards(index.settings.guards, call)) {
    await harmless(host, async () => (await import("./run-guards.ts")).noteCall(situation, call));
  }
  return { ...judged, ...said };
}

/** Guards are matched apart from the rest, so that no fault in a hint's pattern can reach them. */
function callMatcher(situation: Situation, call: GuardCall) {
  const long = (call.command?.length ?? 0) > MAX_UNTIMED_CHARS;
  const parsed = once(() => (long ? withDeadline(() => parseCall(call)) : parseCall(call)));
  return (section: "guard" | "call") => {
    const all = situation.index.section(section);
    if (
      section === "guard" &&
      call.command &&
      all.length > 0 &&
      !(long ? withDeadline(() => parsed().followed()) : parsed().followed())
    ) {
      throw new Error("the command is too long or too deeply nested");
    }
    const rows = all.filter((row) => mayMatchCall(row, parsed()));
    return lessonsMatching(situation, rows, (row) => matchesCall(row, parsed()));
  };
}

async function guardLessons(situation: Situation, call: GuardCall, matching: ReturnType<typeof callMatcher>) {
  try {
    return await sayLessons(situation, "call", matching("guard"));
  } catch (error) {
    const watching = situation.index
      .section("guard")
      .filter(
        ({ tools }) =>
          !tools[0] || tools.includes(call.tool.toLowerCase()) || (call.command && tools.includes("shell")),
      );
    if (lessonsHere(situation, watching).length === 0) return {};
    return {
      denial: `${MARKER} Not run: this call could not be checked against the user's guards (${messageOf(error)}). Try a shorter or simpler call. If that fails too, stop and tell the user.`,
    };
  }
}

async function builtInGuards(situation: Situation, call: GuardCall): Promise<Reply> {
  const { host, index, record } = situation;
  const names = guardsWatching(index.settings.guards, call);
  if (names.length === 0) return {};
  // A record that cannot be read holds no permission.
  const fields = (await harmless(host, () => readSession(record))) ?? {};
  let input: Reply["input"];
  for (const name of names) {
    const verdict = await import("./run-guards.ts")
      .then(({ verdictOf }) => verdictOf(name, situation, fields, call))
      .catch((error) => ({ kind: "deny", reason: failedClosed(name, messageOf(error)) }) as const);
    if (!verdict) continue;
    await logGiven(situation, "call", [name], verdict.kind !== "rewrite");
    if (verdict.kind !== "rewrite") return { denial: `${MARKER} ${verdict.reason}` };
    input = verdict.input;
  }
  return { input };
}
