import fc from "fast-check";
import { expect, test } from "vitest";
import { GAP, ownWords, setApart } from "../../src/text/own-words.ts";

test.each([
  "I told you to use pnpm",
  "at least keep the tests green",
  "Two things:\n- rename it\n- update the docs",
  "import the list from the old app",
  "[redacted] is the key to use",
  "为什么删掉了测试？",
  "don't touch the 'main' branch",
  "the npm error is still there, and I get 403 Forbidden too",
  "Two things:\n - rename the page\n - update the docs",
])("prose is kept whole: %s", (text) => {
  expect(ownWords(text)).toBe(text);
});

test.each([
  ["a fence", "look\n```js\ntry again\n```", "look"],
  ["a fence opened in mid-line and never closed", "look ```try again\nand again", "look"],
  ["a fence inside a longer one", "look\n````\n```\ntry again\n```\n````", "look"],
  ["a stack trace", "TypeError: try again later\n    at run (app.js:3:9)\n\nstill broken", "still broken"],
  ["a terminal", "see this\r\n$ make\r\nmake: *** No rule to make target\r\n", "see this"],
  ["prose inside a log", "$ make\nPlease try again later\nmake: *** Error 1\nwhat now?", "what now?"],
  ["a paste that starts in mid-line", "I get this: TypeError: try again later", "I get this:"],
  ["an error's details", "I get 409 Conflict: https://example.com/a\n\n - You cannot reuse this name: a", "I get"],
  ["a package manager's log", "it says: npm error You cannot do that\nnpm notice Please log in again", "it says:"],
  ["a log before the person's list", "Error: boom\n\n- fix it in the parser", "- fix it in the parser"],
  ["bare code", "why this?\nif (again) {\n  stop();\n}", "why this?"],
  ["a quoted line", "> I told you so\nwho wrote it?", "who wrote it?"],
  ["an attachment", "[Image #1] too wide", "too wide"],
  ["inline code", "I `never` said", `I ${GAP} said`],
  ["a quotation", 'label it "try again"', `label it ${GAP}`],
  ["a URL", "see https://example.com/try-again.", `see ${GAP}.`],
])("%s is not the person's own", (_, text, own) => {
  expect(ownWords(text)).toBe(own);
});

test("what was taken out is handed back by kind", () => {
  expect(setApart('[Image #2] it says "no route"\nError: boom')).toEqual({
    own: `it says ${GAP}`,
    pasted: "Error: boom",
    quoted: "no route",
    attached: true,
  });
});

test("a sentence that will be shown can keep its inline code", () => {
  expect(ownWords("use `pnpm`\n```\nlog\n```", { keepInline: true })).toBe("use `pnpm`");
});

test("own words are never longer than the prompt", () => {
  const pieces = fc.array(fc.constantFrom("```", "`", '"', "\n", "> ", "Error: ", "word ", "{", "[Image]"));
  fc.assert(fc.property(pieces, (list) => ownWords(list.join("")).length <= list.join("").length));
});
