/** Opens every text that toldyou puts before an agent, so that none is ever mined as new evidence. */
export const MARKER = "[toldyou]";
