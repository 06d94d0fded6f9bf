import { Box, Transform } from "ink";
import { createContext, useContext } from "react";
import type { Span } from "../lines/span.ts";
import { styled } from "./styled.ts";

export const Colour = createContext(true);

/** Lines that fit already. Given as `Text`, Ink would measure each again on every frame, which takes half of its time. */
export function Lines({ lines, width }: { lines: Span[][]; width: number }) {
  const colour = useContext(Colour);
  return (
    <Box width={width} height={lines.length}>
      <Transform transform={(_, index) => styled(lines[index] ?? [], colour)}>
        {lines.map(() => ".").join("\n")}
      </Transform>
    </Box>
  );
}
