import fc from "fast-check";
import { expect, test } from "vitest";
import weights from "../../../src/model/weights/pushback.json" with { type: "json" };
import { judgeSession, loadDetector } from "../../../src/signals/pushback/detect.ts";
import { judgeAll, judgeLast, turnOf, WORK } from "./converse.ts";

const REMARK = "the footer goes in the layout";

test.each([
  ["an interrupt", { interrupted: true }, {}],
  ["a rejected call", { rejected: true }, { via: "rejection" }],
  ["an admission", {}, { opening: "You're right, I put it in the wrong place." }],
  ["an admission in German", {}, { opening: "Du hast recht, Entschuldigung." }],
  ["an undone edit", {}, { undoes: true }],
])("%s makes a bare remark more likely to be pushback", (_, before, after) => {
  const turn = { text: REMARK, opening: "Done." };
  const plain = judgeLast(WORK, turn);
  expect(judgeLast({ ...WORK, ...before }, { ...turn, ...after }).score).toBeGreaterThan(plain.score);
});

test("a remark that stops the agent and draws an apology is a correction, with those as its cues", () => {
  const judged = judgeLast({ ...WORK, interrupted: true }, { text: REMARK, opening: "You're right, sorry." });
  expect(judged.verdict).toBe("correction");
  expect(judged.cues).toEqual(expect.arrayContaining(["the agent admits a fault", "follows an interrupt"]));
});

test("a pasted error is a failure after work, and a task at the start of a session", () => {
  const trace = "TypeError: total is not a function\n    at render (cart.js:12:5)";
  expect(judgeLast(WORK, trace).verdict).toBe("failure");
  expect(judgeLast(trace).verdict).toBe("none");
});

test("pushback that restates earlier pushback is a repeat", () => {
  const objection = { ...WORK, text: "don't put inline styles in the footer component", opening: "You're right." };
  const [, first, second] = judgeAll(WORK, objection, {
    ...objection,
    text: "no inline styles in the footer component!",
  });
  expect(first).toMatchObject({ verdict: "correction", repeat: false });
  expect(second).toMatchObject({ verdict: "correction", repeat: true });
  expect(second.cues).toContain("restates an earlier prompt");
});

test("a routine order is never pushback, however often it comes", () => {
  const verdicts = judgeAll(...Array(30).fill({ ...WORK, text: "commit and push" })).map(({ verdict }) => verdict);
  expect(new Set(verdicts)).toEqual(new Set(["none"]));
});

test("a score is a probability, a repeat is pushback, and only pushback has cues", () => {
  const word = fc.constantFrom(
    "no",
    "still",
    "why",
    "you",
    "again",
    "constructor",
    "__proto__",
    "broken",
    "?",
    "\n",
    "还是",
  );
  const text = fc.oneof(
    fc.array(word).map((words) => words.join(" ")),
    fc.string({ unit: "binary" }),
  );
  fc.assert(
    fc.property(fc.array(fc.record({ text, opening: text, interrupted: fc.boolean() })), (turns) => {
      for (const { verdict, score, repeat, cues } of judgeAll(...turns)) {
        expect(score >= 0 && score <= 1).toBe(true);
        expect(cues.length > 0).toBe(verdict !== "none");
        expect(repeat && verdict === "none").toBe(false);
      }
    }),
  );
});

test("the verdict comes from the weights: with them zeroed, all prompts score alike", () => {
  const zeroed = loadDetector({ ...weights, pushback: { ...weights.pushback, unit: 0 } });
  const turns = [WORK, "that's not what I asked for", "thanks, now the header"].map(turnOf);
  expect(judgeSession(turns).map(({ verdict }) => verdict)).toEqual(["none", "correction", "none"]);
  expect(new Set(judgeSession(turns, zeroed).map(({ score }) => score)).size).toBe(1);
});
