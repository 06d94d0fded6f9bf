import { expect, test } from "vitest";
import { ownWords } from "../../src/text/own-words.ts";
import { typedPrompt, typedText } from "../../src/text/typed-text.ts";

test.each([
  "<quota_notice>\nYou are near the limit.\n</quota_notice>",
  '<peer-note from="planner">\nSee <a href="x">this</a>. Never push.\n</peer-note>',
  '<tick_event at="9:00"/>',
  "<first_part>a</first_part>\n\n<second_part>b</second_part>",
  '<event>{"kind":"wake"}</event>',
  'Another Claude session sent a message:\n<teammate-message id="a">hi</teammate-message>\nAct on it.',
  "I ran the following shell command:\n```sh\nls\n```\nThis produced the following result:",
  "Automation: Weekly tidy\nAutomation ID: weekly-tidy\n\nRemove dead code.",
])("a program wrote %j", (message) => expect(typedText(message)).toBe(""));

test.each([
  "<task>Rename the loader</task>",
  "<price-tag>4</price-tag> shows the wrong currency",
  '<price-tag class="big">\n4\n</price-tag>\nwhy is this hidden?',
  "<my_tag> is never closed, why?",
  "Strip <pasted_content> from the export",
  "Here is the error:\n<build_log>\nno space left\n</build_log>",
  '{"status":"ok"}',
])("a person typed %j", (message) => expect(typedText(message)).toBe(message));

test.each([
  '<open-tabs source="ui">\nThe cart\n</open-tabs>\nFix the total',
  "# Files mentioned by the user:\n\n## a.png: /a.png\n\n## My request:\nFix the total\n",
  'Fix the total\n<context ref="file:///shop/AGENTS.md">\nAlways lint.\n</context>\n<context ref="file:///a">\n</context>',
  '<clock_time>9:00</clock_time>\n<user_request mode="act">\nFix the total\n</user_request>\n<open_tabs>a</open_tabs>',
  "Fix the total\n<hook_context>2 warnings</hook_context>",
  "Fix the total\n--- Content from referenced files ---\nContent from @a.ts:\nlet a",
  '<send_user_message_question_reply>[{"question":"What next?","answer":"Fix the total"}]</send_user_message_question_reply>',
])("the context goes from %j", (message) => expect(typedPrompt(message)).toEqual({ text: "Fix the total" }));

test("an unknown envelope below typed text is kept, and is not the person's own words", () => {
  const below = "<editor_state>\nAlways save first.\n</editor_state>\n\n<open-tabs>a.ts</open-tabs>";
  const { text, pasted } = typedPrompt(`Fix the total\n\n${below}`);
  expect([text, pasted]).toEqual([`Fix the total\n\n${below}`, below]);
  expect(ownWords(text, { pasted })).toBe("Fix the total");
});

const paste = (text) => `\n\n<pasted_content id="a1">\n${text}\n</pasted_content id="a1">\n`;

test("a paste stays in the prompt, and is not the person's own words", () => {
  const { text, pasted } = typedPrompt(`Is this fair?${paste("Never merge on a Friday.\nAsk first.")}I doubt it`);
  expect(text).toBe("Is this fair?\n\nNever merge on a Friday.\nAsk first.\n\nI doubt it");
  expect(pasted).toBe("Never merge on a Friday.\nAsk first.");
  expect(ownWords(text, { pasted }).split(/\n+/)).toEqual(["Is this fair?", "I doubt it"]);
});

test("a prompt that is all paste is dictation if it is short", () => {
  expect(typedPrompt(paste("No, use tabs."))).toEqual({ text: "No, use tabs." });
  const long = "The committee met again. ".repeat(80).trim();
  expect(typedPrompt(paste(long))).toEqual({ text: long, pasted: long });
});

const FINDING =
  "The retry loop never gives up, so a dead server holds the worker for ever. Always bound it with a deadline.";

test.each([
  `Here is the review from the other agent:\n\n${FINDING}\n\nFix only the first one please`,
  `The linter bot said:\n${FINDING}\n${FINDING}\n\nFix only the first one please`,
  `Look at this\n\n## Findings\n\n1. **High** ${FINDING}\n\n${FINDING}\n${FINDING}\n\n2. **Low** ${FINDING}\n\nFix only the first one please`,
])("an unmarked review is not the person's own words: %#", (prompt) => {
  expect(ownWords(prompt).split(/\n+/)).toEqual([prompt.split("\n")[0], "Fix only the first one please"]);
});

test.each([
  `As I said:\n${FINDING}`,
  `Here is my review of it:\n${FINDING}`,
  `Work like this\nPlan — ${FINDING}\nTest — ${FINDING}\nShip — ${FINDING}\nTidy — ${FINDING}`,
  `## Rules\n- **One** ${FINDING}\n- **Two** ${FINDING}\n- **Three** ${FINDING}\n- **Four** ${FINDING}`,
])("a person's own list or review stays: %#", (prompt) => expect(ownWords(prompt)).toBe(prompt));
