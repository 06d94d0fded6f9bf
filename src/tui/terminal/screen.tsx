import { render, useStdin, useStdout } from "ink";
import { type PropsWithChildren, useLayoutEffect } from "react";
import { App } from "../components/app.tsx";
import type { State } from "../state/state.ts";
import { keyReader, type OnKey } from "./key-names.ts";

// What Ink 6 has no option for: the alternate screen, no wrapping at the edge, and pastes marked. Then the reverse.
const ENTER = "\x1b[?1049h\x1b[H\x1b[?25l\x1b[?7l\x1b[?2004h";
const LEAVE = "\x1b[0m\x1b[?2004l\x1b[?7h\x1b[?25h\x1b[?1049l";
const CLEAR = "\x1b[2J\x1b[H";
const DEFAULT_SIZE = { columns: 80, rows: 24 };
const ENDING_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"] as const;
const LATE_SIGNAL_MS = 1_000;

export interface Streams {
  stdin: NodeJS.ReadStream;
  stdout: NodeJS.WriteStream;
}

export interface ScreenOptions {
  colour: boolean;
  /** A signal to end arrives as the key Ctrl-C. */
  onKey: OnKey;
  onResize(): void;
  onError(error: unknown): void;
}

/** What the screen and its React tree share. */
interface Link {
  onInput(input: string): void;
  repaint(): void;
}

function Screen({ link, children }: PropsWithChildren<{ link: Link }>) {
  const { setRawMode, internal_eventEmitter: inputs } = useStdin();
  const { write } = useStdout();
  useLayoutEffect(() => {
    // Ink draws its last frame again after anything that is written through it.
    link.repaint = () => write(CLEAR);
    setRawMode(true);
    inputs.on("input", link.onInput);
    return () => {
      inputs.off("input", link.onInput);
      setRawMode(false);
    };
  }, [link, write, setRawMode, inputs]);
  return children;
}

/** Gives the terminal to Ink, which reads its input and paints it. */
export function openScreen({ stdin, stdout }: Streams, { colour, onKey, onResize, onError }: ScreenOptions) {
  const link: Link = { onInput: keyReader(onKey), repaint() {} };
  let returnedAtMs = Number.NEGATIVE_INFINITY;

  // Ink ends a frame with a line break, so the last row is not ours.
  function size(): State["size"] {
    const { columns, rows } = stdout.columns && stdout.rows ? stdout : DEFAULT_SIZE;
    return { columns, rows: rows - 1 };
  }

  function resized(): void {
    onResize();
    link.repaint();
  }

  // A Ctrl-C meant for the program that had the terminal reaches this one too, and is heard only afterwards.
  function signalled(signal: NodeJS.Signals): void {
    if (signal !== "SIGINT" || performance.now() - returnedAtMs > LATE_SIGNAL_MS) onKey("ctrl-c", false);
  }

  function listen(how: "on" | "off"): void {
    stdout[how]("resize", resized);
    process[how]("exit", close);
    for (const signal of ENDING_SIGNALS) process[how](signal, signalled);
  }

  function close(): void {
    listen("off");
    ink.unmount();
    stdin.setRawMode(false);
    stdout.write(LEAVE);
  }

  stdout.write(ENTER);
  listen("on");
  const ink = render(<Screen link={link} />, {
    stdin,
    stdout: withoutHeight(stdout, size),
    // Not `incrementalRendering`: in Ink 6.8 it draws each frame one row lower than the last.
    maxFps: 0,
    patchConsole: false,
    exitOnCtrlC: false,
    isScreenReaderEnabled: false,
  });
  ink.waitUntilExit().catch(onError);

  return {
    size,
    close,
    draw: (state: State) =>
      ink.rerender(
        <Screen link={link}>
          <App state={state} colour={colour} />
        </Screen>,
      ),

    /** Lends the terminal, as it was found, to another program. */
    lend<Result>(work: () => Result): Result {
      stdout.write(LEAVE);
      stdin.setRawMode(false);
      try {
        return work();
      } finally {
        returnedAtMs = performance.now();
        stdin.setRawMode(true);
        stdout.write(ENTER);
        resized();
      }
    },
  };
}

/** If Ink learns that the window has become shorter than its last frame, it erases the person's scrollback. */
function withoutHeight(stdout: NodeJS.WriteStream, size: () => State["size"]): NodeJS.WriteStream {
  const ignore = () => {};
  return {
    get columns() {
      return size().columns;
    },
    isTTY: stdout.isTTY,
    write: stdout.write.bind(stdout),
    on: ignore,
    off: ignore,
  } as unknown as NodeJS.WriteStream;
}
