import { Box, Text } from "ink";
import type { State } from "../state/state.ts";
import { isTooSmall, layoutOf, SMALLEST } from "../update/layout.ts";
import { bottomBars, tabBar } from "./bars.ts";
import { Colour, Lines } from "./lines.tsx";
import { PaneBox } from "./pane.tsx";

export function App({ state, colour }: { state: State; colour: boolean }) {
  const { columns, rows } = state.size;
  if (isTooSmall(state)) {
    return <Text>{`Make the terminal ${SMALLEST.columns}×${SMALLEST.rows + 1} or larger, or press q to quit.`}</Text>;
  }
  const { main, side } = layoutOf(state);
  return (
    <Colour value={colour}>
      <Box flexDirection="column" width={columns} height={rows}>
        <Lines lines={[tabBar(state)]} width={columns} />
        <Box>
          <PaneBox pane={main} focused />
          {side && <PaneBox pane={side} focused={false} />}
        </Box>
        <Lines lines={bottomBars(state)} width={columns} />
      </Box>
    </Colour>
  );
}
