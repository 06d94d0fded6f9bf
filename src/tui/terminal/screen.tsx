import { Writable } from "node:stream";
import { render } from "ink";
import { App } from "../components/app.tsx";
import type { State } from "../state.ts";

/**
 * Ink in its debug mode, which hands over each frame whole and at once. Left to write for itself, it clears the
 * terminal and its scrollback for each full-height frame, and draws nothing until it exits when CI is set.
 */
export function startScreen(colour: boolean, onError: (error: unknown) => void) {
  let frame = "";
  const sink = new Writable({
    write(chunk, _, done) {
      frame = String(chunk);
      done();
    },
  });
  const stdout = Object.assign(sink, { columns: 1 }) as unknown as NodeJS.WriteStream;
  const ink = render(null, {
    stdout,
    debug: true,
    patchConsole: false,
    exitOnCtrlC: false,
    isScreenReaderEnabled: false,
  });
  ink.waitUntilExit().catch(onError);
  return {
    frameOf(state: State): string {
      stdout.columns = state.size.columns;
      ink.rerender(<App state={state} colour={colour} />);
      return frame;
    },
    stop: () => ink.unmount(),
  };
}
