import type { Host, Store } from "../home/home.ts";
import { readDecisions } from "../lessons/journal.ts";
import type { Source } from "./data/source.ts";
import { readStamps } from "./data/stamps.ts";
import { startSession } from "./session.ts";
import { initialState, type State, type Tab } from "./state.ts";
import { startScreen } from "./terminal/screen.tsx";
import { type Streams, takeTerminal } from "./terminal/terminal.ts";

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
  const screen = startScreen(!host.env.NO_COLOR && host.env.TERM !== "dumb", (error) => session.stop(error));
  const terminal = takeTerminal(
    streams,
    (key, pasted) => session.press(key, pasted),
    () => session.dispatch({ type: "resize", size: terminal.size() }),
  );
  const session = startSession(initialState({ ...stored, size: terminal.size(), throwAway, tab, now: host.now() }), {
    ...{ host, store, source, end },
    draw: (state) => terminal.paint(screen.frameOf(state)),
    lendTerminal: terminal.lend,
  });
  const watcher = setInterval(session.watch, WATCH_MS);
  const closed: Promise<State> = ended.then(session.state).finally(() => {
    clearInterval(watcher);
    screen.stop();
    terminal.restore();
    return source.close();
  });
  return { session, closed };
}
