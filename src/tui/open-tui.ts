import type { Host, Store } from "../home/home.ts";
import { readDecisions } from "../lessons/journal.ts";
import { markSeen } from "../queue/seen.ts";
import type { Source } from "./data/source.ts";
import { readStamps } from "./data/stamps.ts";
import type { WaitingQueue } from "./data/waiting.ts";
import { startSession } from "./session.ts";
import { initialState, type State, type Tab } from "./state/state.ts";
import { openScreen, type Streams } from "./terminal/screen.tsx";

const WATCH_MS = 1_000;

export interface TuiOptions {
  host: Host;
  store: Store;
  screen: Tab;
  /** The store is removed afterwards, and the screen says so. */
  throwAway?: boolean;
}

/** Joins a session to a terminal. However it ends, the terminal is restored before `closed` settles. */
export function openTui({ host, store, screen: tab, throwAway = false }: TuiOptions, streams: Streams, source: Source) {
  const stored = { stamps: readStamps(store), decisions: readDecisions(store) };
  let end: (error?: unknown) => void = () => {};
  const ended = new Promise<void>((resolve, reject) => {
    end = (error) => (error === undefined ? resolve() : reject(error));
  });
  const screen = openScreen(streams, {
    colour: !host.env.NO_COLOR && host.env.TERM !== "dumb",
    onKey(key, pasted) {
      noteShown();
      session.press(key, pasted);
    },
    onResize: () => session.dispatch({ type: "resize", size: screen.size() }),
    onError: (error) => session.stop(error),
  });
  const session = startSession(initialState({ ...stored, size: screen.size(), throwAway, tab, now: host.now() }), {
    ...{ host, store, source, end },
    draw: screen.draw,
    lendTerminal: screen.lend,
  });
  // They are marked as seen only at the end, so that the marks stay while the person works through the queue.
  const shown = new Set<WaitingQueue>();
  function noteShown(): void {
    const { tab: current, queue } = session.state();
    if (current === "review" && queue) shown.add(queue);
  }
  const watcher = setInterval(session.watch, WATCH_MS);
  const closed: Promise<State> = ended.then(session.state).finally(() => {
    clearInterval(watcher);
    screen.close();
    noteShown();
    if (shown.size > 0)
      markSeen(
        store,
        [...shown].flatMap(({ candidates }) => candidates.flatMap(({ seenKeys }) => seenKeys)),
      );
    return source.close();
  });
  return { session, closed };
}
