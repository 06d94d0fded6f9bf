import { expect, test } from "vitest";
import { lessonFrom } from "../../src/effect/lesson-from.ts";
import { scanned, session } from "../support/transcript.ts";

test("an order or a reminder gives the solution, and a complaint or a question gives none", async () => {
  const solutions = {
    "Sanitize the inputs": "Sanitize the inputs.",
    "I told you not to rename the columns": "Do not rename the columns.",
    "The export is broken again": "",
    "Why is it slow?": "",
  };
  const box = await scanned(Object.keys(solutions).map((text) => session().user(text)));
  const drafted = await box.read(async (history) => {
    const found = {};
    for (const { id, text } of await history.sql("SELECT id, text FROM prompts")) {
      found[text] = (await lessonFrom(history, { ids: [id] })).rule.solution;
    }
    return found;
  });
  expect(drafted).toEqual(solutions);
});
