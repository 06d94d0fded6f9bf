import { once } from "es-toolkit";
import { isFirm } from "../lessons/lesson.ts";
import type { GuardCall } from "../policy/guards/guard.ts";
import { failedClosed, guardsWatching, mayTeachGuards } from "../policy/guards/names.ts";
import { matchesCall, mayMatchCall, parseCall } from "../policy/match-call.ts";
import { OPAQUE } from "../shell/opaque.ts";
import { MARKER } from "../text/typed-text.ts";
import { messageOf } from "../text/user-error.ts";
import type { Reply } from "./adapters/event.ts";
import type { Sections } from "./compiled/index-file.ts";
import { lessonsHere, lessonsMatching } from "./find-lessons.ts";
import { logGiven, sayLessons } from "./say-lessons.ts";
import { callAt, harmless, type Situation } from "./situation.ts";
import { withDeadline } from "./state/deadline.ts";
import { readSession } from "./state/session.ts";

// A deadline starts a thread, so a short command is parsed without one.
const MAX_UNTIMED_CHARS = 1_000;

/** Guards come first and fail closed. Everything after them fails open. */
export async function onCall(situation: Situation, given: GuardCall): Promise<Reply> {
  const { host, index, hintsAfterCall } = situation;
  const call = callAt(situation, given);
  const parsed = parser(call);
  const matching = callMatcher(situation, call, parsed);
  const coded = call.code && !call.command ? await asCommands(call, call.code) : undefined;
  const forbidden = await guardLessons(situation, coded ?? call, coded ? callMatcher(situation, coded) : matching);
  if (forbidden.denial) return forbidden;
  const judged = await builtInGuards(situation, call);
  if (judged.denial) return judged;

  const held = await harmless(host, async () => {
    const waits = (row: Sections["checks"][number]) =>
      mayMatchCall({ commands: row.before, paths: [], tools: [] }, parsed());
    if (!call.command || !index.section("checks").some(waits)) return undefined;
    return (await import("./follow-checks.ts")).holdForChecks(situation, call);
  });
  if (held?.denial) return held;

  const due = () => matching("call").filter((lesson) => !hintsAfterCall || lesson.type === "nudge");
  const said = await harmless(host, () => sayLessons(situation, "call", due()));
  if (said?.denial) return said;
  if (mayTeachGuards(index.settings.guards, call)) {
    await harmless(host, async () => (await import("./run-guards.ts")).noteCall(situation, call));
  }
  return { ...judged, ...said };
}

/** The hints on a call that has run, for an agent that could not be given them before it. */
export function hintsOn(situation: Situation, call: GuardCall): Promise<Reply> {
  const hints = callMatcher(situation, call)("call").filter((lesson) => !isFirm(lesson));
  return sayLessons(situation, "call", hints);
}

/** A call that runs code, as the commands that the code starts. */
async function asCommands(call: GuardCall, code: string): Promise<GuardCall> {
  const { commandsInCode } = await import("../shell/inline-code.ts");
  return { ...call, command: commandsInCode(code).join("\n") };
}

const isLong = ({ command = "" }: GuardCall) => command.length > MAX_UNTIMED_CHARS;

function parser(call: GuardCall) {
  return once(() => (isLong(call) ? withDeadline(() => parseCall(call)) : parseCall(call)));
}

/** Guards are matched apart from the rest, so that no fault in a hint's pattern can reach them. */
function callMatcher(situation: Situation, call: GuardCall, parsed = parser(call)) {
  const long = isLong(call);
  return (section: "guard" | "call") => {
    const { index } = situation;
    if (index.lessonCount === 0) return [];
    const all =
      section === "guard"
        ? index.section(section)
        : [
            ...index.section("call"),
            ...(call.command ? index.section("command") : []),
            ...(parsed().absolutePaths.length > 0 ? index.section("file") : []),
          ];
    if (
      section === "guard" &&
      call.command &&
      all.length > 0 &&
      !(long ? withDeadline(() => parsed().followed()) : parsed().followed())
    ) {
      throw new Error("the command is too long or too deeply nested");
    }
    if (all.length === 0) return [];
    const read = parsed();
    const rows = all.filter((row) => mayMatchCall(row, read)).sort((one, other) => one.position - other.position);
    const lessons = lessonsMatching(situation, rows, (row) => matchesCall(row, read));
    // A guard that matches what the line does show has the better reason to give.
    const hides = () => call.command && read.followed()?.commands.some(({ opaque }) => opaque);
    if (section === "guard" && lessons.length === 0 && hides()) throw new Error(OPAQUE);
    return lessons;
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
