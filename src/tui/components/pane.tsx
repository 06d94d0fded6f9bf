import { Box } from "ink";
import type { Pane } from "../update/layout.ts";
import { Lines } from "./lines.tsx";
import { paneLines } from "./pane-lines.ts";

/** The side borders are separate columns, so rows need no padding: Ink takes time for each character. */
export function PaneBox({ pane, focused }: { pane: Pane; focused: boolean }) {
  const { above, body, below } = paneLines(pane, focused);
  return (
    <Box flexDirection="column">
      <Lines lines={[above]} width={pane.columns} />
      <Box>
        <Lines lines={body.map(({ left }) => left)} width={2} />
        <Lines lines={body.map(({ text }) => text)} width={pane.width + 1} />
        <Lines lines={body.map(({ right }) => right)} width={1} />
      </Box>
      <Lines lines={[below]} width={pane.columns} />
    </Box>
  );
}
