import { Box, Text } from "ink";
import { layoutOf, SMALLEST } from "../layout.ts";
import type { Span } from "../lines/span.ts";
import type { State } from "../state.ts";
import { keyBar, statusBar, tabBar } from "./bars.ts";
import { paneLines } from "./pane-lines.ts";
import { styled } from "./styled.ts";

export function App({ state, colour }: { state: State; colour: boolean }) {
  const { columns, rows } = state.size;
  if (columns < SMALLEST.columns || rows < SMALLEST.rows) {
    return <Text>{`Make the terminal ${SMALLEST.columns}×${SMALLEST.rows} or larger, or press q to quit.`}</Text>;
  }
  const { main, side } = layoutOf(state);
  return (
    <Box flexDirection="column" width={columns} height={rows}>
      <Lines lines={[tabBar(state)]} width={columns} colour={colour} />
      <Box>
        <Lines lines={paneLines(main, true)} width={main.columns} colour={colour} />
        {side && <Lines lines={paneLines(side, false)} width={side.columns} colour={colour} />}
      </Box>
      <Lines lines={[statusBar(state), keyBar(state)]} width={columns} colour={colour} />
    </Box>
  );
}

function Lines({ lines, width, colour }: { lines: Span[][]; width: number; colour: boolean }) {
  return (
    <Box width={width} height={lines.length}>
      <Text>{lines.map((line) => styled(line, colour)).join("\n")}</Text>
    </Box>
  );
}
