import { isDeepStrictEqual } from "node:util";
import { upperFirst } from "es-toolkit";
import type { Host, Store } from "../home/home.ts";
import { readDecisions } from "../lessons/journal.ts";
import { isJournalLocked } from "../lessons/journal-lock.ts";
import { RefusedError, undo } from "../lessons/operations.ts";
import { removeCommand } from "../queue/save-command.ts";
import { messageOf } from "../text/user-error.ts";
import { isFresh, type Outcome } from "./data/cache.ts";
import type { Source } from "./data/source.ts";
import { readStamps } from "./data/stamps.ts";
import { carryOut } from "./decide.ts";
import { editOutside } from "./edit-outside.ts";
import { actionFor } from "./keys/action-for.ts";
import type { Action, Change } from "./state/action.ts";
import type { Notice, State } from "./state/state.ts";
import { layoutOf } from "./update/layout.ts";
import { reduce } from "./update/reducer.ts";

const PATIENCE_MS = 500;
const LOCKED: Notice = {
  text: "Not saved yet: another toldyou has the journal. Wait, or move on to cancel.",
  tone: "bad",
};

export interface Surroundings {
  host: Host;
  store: Store;
  source: Source;
  draw(state: State): void;
  lendTerminal<Result>(work: () => Result): Result;
  /** Called with the error, if it is one that ends the session. */
  end(error?: unknown): void;
}

/** Holds the state, and does what the reducer cannot: loading, and writing to the journal. */
export function startSession(initial: State, { host, store, source, draw, lendTerminal, end }: Surroundings) {
  let state = initial;
  let nextFrame: NodeJS.Immediate | undefined;
  let ended = false;
  const typedAhead: { key: string; pasted: boolean; atMs: number }[] = [];
  const busy = new Set<string>();

  function dispatch(change: Change): void {
    state = reduce(state, change);
    // Keys that arrive together share one frame.
    nextFrame ??= setImmediate(() => guarded(frame));
  }

  function frame(): void {
    runKeys();
    clearImmediate(nextFrame);
    nextFrame = undefined;
    if (ended) return;
    draw(state);
    load();
  }

  /** One request at a time, chosen by what is on the screen now: scrolling past a candidate loads nothing for it. */
  function load(): void {
    for (const request of layoutOf(state).needs) {
      // Checking a draft needs no history, so it never waits behind a scan.
      const lane = request.name === "intake" ? "journal" : "history";
      if (busy.has(lane) || isFresh(state.cache, request, state.stamps)) continue;
      busy.add(lane);
      const { stamps } = state;
      const answer = (outcome: Outcome) => {
        busy.delete(lane);
        dispatch({ type: "answered", request, answer: { ...outcome, stamps } });
      };
      source
        .load(request, (reason) => dispatch({ type: "waiting", reason }))
        .then(
          (value) => answer({ value }),
          (error) => answer({ error: messageOf(error) }),
        )
        .catch(stop);
    }
  }

  /** A key meant for a page that is still loading waits for it, unless a scan could make that take minutes. */
  function runKeys(): void {
    const { leadsTo } = layoutOf(state).main.page;
    if (leadsTo) perform(leadsTo);
    for (let next = typedAhead[0]; next && !ended; next = typedAhead[0]) {
      const action = actionFor(state, next.key, next.pasted);
      const { page, view } = layoutOf(state).main;
      // A confirmation is never typed ahead: it counts only once what it confirms is on the screen.
      if (!action && page.loading && !state.waiting && view.place.name !== "confirm" && view.place.name !== "send")
        return;
      // Writing would wait too, but with the screen frozen: for ten seconds, if the lock's holder was killed.
      if ((action?.type === "decide" || action?.type === "undo") && isJournalLocked(store)) {
        if (state.notice !== LOCKED) dispatch({ type: "notice", notice: LOCKED });
        return;
      }
      typedAhead.shift();
      if (state.notice) dispatch({ type: "notice" });
      if (action) reported(() => perform(action));
    }
  }

  function perform(action: Action): void {
    switch (action.type) {
      case "all":
        for (const part of action.actions) perform(part);
        break;
      case "decide": {
        const done = carryOut(store, action.choice, host);
        noticeStore();
        dispatch({ type: "decided", done });
        break;
      }
      case "undo":
        removeCommand(action.done.files ?? []);
        undo(store, action.done.entry, host);
        noticeStore();
        dispatch({ type: "undone" });
        break;
      case "editor": {
        const { draft } = state;
        if (draft) perform(lendTerminal(() => editOutside(store, draft, host)));
        break;
      }
      case "ask-model":
        askModel(action);
        break;
      case "quit":
        stop();
        break;
      default:
        dispatch(action);
    }
  }

  function askModel({ job, backend, candidate }: Action & { type: "ask-model" }): void {
    dispatch({ type: "asking", text: "Asking the model…" });
    source
      .askModel({ job, backend }, (text) => dispatch({ type: "asking", text }))
      .then(
        ({ message, wording }) => {
          const rewritten = candidate && wording && { candidate, wording };
          dispatch({ type: "model-answered", notice: { text: message, tone: "good" }, rewritten });
        },
        (error) => dispatch({ type: "model-answered", notice: { text: upperFirst(messageOf(error)), tone: "bad" } }),
      )
      .then(() => ended || reported(noticeStore))
      .catch(stop);
  }

  function noticeStore(): void {
    const stamps = readStamps(store);
    if (isDeepStrictEqual(stamps, state.stamps)) return;
    const decisions = stamps.journal === state.stamps.journal ? state.decisions : readDecisions(store);
    dispatch({ type: "store-changed", stamps, decisions });
  }

  /** An error, such as a refused lesson or a full disk, goes to the status line, and the draft is kept. */
  function reported(work: () => void): void {
    try {
      work();
    } catch (error) {
      const refused = state.draft ? "Not saved" : "Not accepted (e edits it, m merges it)";
      const text = error instanceof RefusedError ? `${refused}: ${error.refusal.reasons.join("; ")}` : messageOf(error);
      dispatch({ type: "notice", notice: { text, tone: "bad" } });
    }
  }

  function guarded(work: () => void): void {
    try {
      work();
    } catch (error) {
      stop(error);
    }
  }

  function stop(error?: unknown): void {
    ended = true;
    end(error);
  }

  dispatch({ type: "notice" });
  return {
    state: () => state,
    isIdle: () => busy.size === 0 && nextFrame === undefined,
    dispatch,
    stop,
    /** Takes up what another process has written: a scan, or a decision on the command line. */
    watch(): void {
      reported(noticeStore);
      guarded(runKeys);
    },
    press(key: string, pasted = false): void {
      if (key === "ctrl-c" && !pasted) stop();
      const atMs = performance.now();
      // Leaving a page that is slow to load drops the keys that were waiting for it.
      const hasWaited = atMs - (typedAhead.at(-1)?.atMs ?? atMs) > PATIENCE_MS;
      if (hasWaited && actionFor(state, key, pasted)) typedAhead.length = 0;
      typedAhead.push({ key, pasted, atMs });
      guarded(runKeys);
    },
  };
}
