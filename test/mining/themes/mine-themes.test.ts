import { beforeAll, expect, test } from "vitest";
import { withDeepThemes } from "../../../src/mining/themes/deep-themes.ts";
import { subjectOf } from "../../../src/mining/themes/subject-themes.ts";
import { readThemes } from "../../../src/mining/themes/themes.ts";
import { answersOf } from "../../../src/reports/layout/answers.ts";
import { audited } from "../../audit/story.ts";
import { scanned, session } from "../../support/transcript.ts";

const PUSHED = [
  "No! Why did you push? I told you not to.",
  "Stop, that's wrong. I never asked you to push.",
  "That's wrong, don't push without asking me.",
  "No, I said don't push it.",
];
const talk = (correction, day) =>
  session({ at: new Date(Date.UTC(2026, 2, 2 + 3 * day)).toISOString() })
    .user(`Rename the ${["cart", "invoice", "login", "search"][day]} page`)
    .run("git push origin main")
    .reply("Renamed and pushed.")
    .user(correction)
    .reply("You're right, sorry.")
    .user("continue")
    .reply("Done.")
    .user("commit")
    .reply("Committed.");

let box;
let themes;
beforeAll(async () => {
  box = audited(await scanned(PUSHED.map(talk)));
  themes = await box.read(readThemes);
});

test("corrections in different words are one theme, and routine orders are none", () => {
  expect(themes).toHaveLength(1);
  expect(themes[0].title).toMatch(/push/i);
  expect(themes[0].prompts.length).toBeGreaterThanOrEqual(3);
  for (const { text } of themes[0].quotes) expect(PUSHED.join(" ")).toContain(text);
});

test("the guard that fits a theme is offered with what it would have stopped", async () => {
  const { actions, themes } = await box.audit();
  const count = themes[0].families;
  expect(actions).toContainEqual(
    expect.objectContaining({ guard: "send-gate", moments: expect.objectContaining({ count }) }),
  );
});

test("a deep scan's topic takes over the offline theme, and one from a single prompt is left out", async () => {
  const ids = themes[0].prompts;
  const notes = [
    { kind: "topic", summary: "Pushing too early", moments: ids },
    { kind: "topic", summary: "The cart", moments: ids.slice(0, 1) },
  ];
  const found = await box.read((history) => withDeepThemes(history, { notes, readings: [] }, themes));
  expect(found).toMatchObject([{ title: "Pushing too early", titledBy: "model", prompts: ids }]);
  expect(found[0].quotes[0].text).toMatch(/push/);
});

test.each([
  ["the lint job is failing on my branch", "checks"],
  ["can you revert what you changed in the parser", "unasked"],
  ["我试了一下，还是不行", "unfixed"],
  ["the padding around the header is too large", "looks"],
  ["nothing happens when I press the export button", "broken"],
])("%j is about %s", (text, subject) => {
  expect(subjectOf({ text }).subject).toBe(subject);
});

test("pushback about the task at hand has no subject", () => {
  expect(subjectOf({ text: "the invoice belongs to the customer and not to the order" })).toBeNull();
});

test("a report of a failure always has a subject, and one with a pasted error has its own", () => {
  const text = "the invoice belongs to the customer and not to the order";
  expect(subjectOf({ text }, true).title).toBe("Features that did not work");
  const pasted = "TypeError: total is undefined\n    at sum (src/cart.js:12:9)\n    at main (src/app.js:3:1)";
  expect(subjectOf({ text: `the page crashes:\n${pasted}`, pasted }, true).title).toMatch(/^Errors/);
});

test("a subject is quoted by the sentence that shows it", () => {
  const { quote } = subjectOf({
    text: "Thanks for that. The font is too small and the margins are too wide. Over to you.",
  });
  expect(quote.text).toBe("The font is too small and the margins are too wide.");
});

test("a subject that recurs within one long conversation is a theme, and the first answer quotes it", async () => {
  const long = session().user("Build the settings page").reply("Done.");
  for (const text of [
    "No, that's wrong, the padding around the header is too large",
    "That's wrong, the font is too small and the margins are too wide",
    "No, the button is still not centered and its color looks off",
    "Wrong again, the spacing between the cards looks ugly",
  ])
    long.user(text).reply("Sorry, I changed the styles.");
  const audit = await audited(await scanned([long])).audit();
  expect(audit.themes).toMatchObject([{ title: "Look and layout", families: 1 }]);
  const [first] = answersOf(audit)[0].sentences;
  expect(first.map(({ text }) => text).join("")).toContain(`as in “${audit.themes[0].quotes[0]}”`);
});
