import { judgeSession } from "../../../src/signals/pushback/detect.ts";

const BLANK_TURN = {
  ...{ id: "", text: "", pasted: null, via: "typed", opening: null, closing: "", edits: 0, pauseSeconds: 30 },
  ...{ interrupted: false, rejected: false, reworks: false, undoes: false },
};

/** A turn is a prompt's text, or some of a Turn's fields. */
export const turnOf = (turn) => ({ ...BLANK_TURN, ...(typeof turn === "string" ? { text: turn } : turn) });

/** The judgement on each turn of a session. */
export const judgeAll = (...turns) => judgeSession(turns.map(turnOf));

export const judgeLast = (...turns) => judgeAll(...turns).at(-1);

export const WORK = { text: "add a footer to the page", opening: "Done.", closing: "Done.", edits: 1 };
