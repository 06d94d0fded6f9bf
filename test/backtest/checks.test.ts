import { expect, test } from "vitest";
import { backtest } from "../../src/backtest/backtest.ts";
import { checkFormOf } from "../../src/backtest/checks/check-form.ts";
import { checkProposer } from "../../src/backtest/checks/propose-check.ts";
import { measureEffects } from "../../src/effect/measure.ts";
import { ruleOf } from "../../src/lessons/lesson.ts";
import { acceptLesson } from "../../src/lessons/operations.ts";
import { scanned, session } from "../support/transcript.ts";

const at = (file) => `/home/dev/shop/${file}`;
const box = await scanned([
  session()
    .user("Add the cart")
    .edit(at("src/cart.ts"))
    .run("pnpm run lint")
    .edit(at("README.md"))
    .user("Now the total")
    .edit(at("src/total.ts"))
    .fail("pnpm lint", "2 errors")
    .user("Commit that")
    .run("git commit -am total")
    .user("Start on the tax")
    .edit(at("src/tax.ts"))
    .interrupt()
    .user("Restyle the page")
    .edit(at("page.css")),
  session({ at: "2026-03-09T10:00:00Z" })
    .user("Rename the field")
    .run("sed -i s/a/b/ src/cart.ts")
    .run("pnpm lint && git commit -am field"),
]);

const WORDING = {
  summary: "Lint first",
  problem: "Broken code was committed.",
  solution: "Run the linter before you finish.",
};
const check = { when: ["**/*.ts"], ran: ["^pnpm (run )?lint\\b"] };
const proposed = async (solution) => (await box.read((history) => checkProposer(history)({ solution })))?.check;

test("a backtest counts finished turns and held commits as the hooks would", async () => {
  const rule = ruleOf({ ...WORDING, type: "check", check: { ...check, before: ["commit"] } });
  expect(await box.read((history) => backtest(history, rule))).toMatchObject({
    fired: 2,
    check: { turns: 3, kept: 2, commands: 2, held: 1 },
    examples: { matched: [{ paths: [at("src/total.ts")] }], stoppedFine: [{ excerpt: "git commit -am total" }] },
  });
});

test("a proposal takes the command from the history, and the files after which it was run", async () => {
  expect(await proposed(WORDING.solution)).toEqual(check);
  expect(await proposed("Never commit without running `pnpm lint`.")).toMatchObject({
    ...{ ran: check.ran, before: ["commit"], atFinish: false },
  });
  expect(await proposed("When you change src/, update the README.")).toEqual({
    when: ["src/"],
    changed: ["README.md"],
  });
  expect(await proposed("Always run the tests after a change.")).toBeUndefined();
});

test("an instruction with several steps needs each, unless it says that one will do", async () => {
  const ran = ["^pnpm (run )?format\\b", ...check.ran];
  const both = await proposed("Run `pnpm format` and `pnpm lint` before you finish.");
  expect(both).toMatchObject({ ran, all: true });
  expect(await proposed("Run `pnpm format` or `pnpm lint` before you finish.")).toEqual({ when: check.when, ran });

  const edit = (turn) => turn.user("Change it").edit(at("a.ts"));
  const one = edit(session()).run("pnpm lint");
  const stale = edit(one).run("pnpm format").edit(at("b.ts")).run("pnpm lint");
  const other = await scanned([edit(stale).run("npx prettier -w .").run("pnpm lint")]);
  const solution = "Run the formatter and the linter after each change.";
  const offer = await other.read((history) => checkProposer(history)({ solution }));
  expect(offer.opportunities.map(({ kept }) => kept)).toEqual([false, false, true]);
});

test.each([
  ["Run lint and update the changelog before you finish.", { ran: check.ran, changed: ["CHANGELOG*"], all: true }],
  ["Update `NEWS.md`, then run `pnpm lint`, before you finish.", { ran: check.ran, changed: ["NEWS.md"], all: true }],
  ["Always keep the README and the changelog up to date.", { changed: ["README.md", "CHANGELOG*"], all: true }],
  ["Update the README or the changelog before you finish.", { changed: ["README.md", "CHANGELOG*"] }],
  ["Before you finish, run `pnpm lint` to update the README.", { ran: check.ran }],
])("%j needs each step that it names", async (solution, need) => {
  expect(await proposed(solution)).toEqual({ when: expect.anything(), ...need });
});

test("with a command and a file to update, neither is enough alone, and their order is free", async () => {
  const edit = (turn) => turn.user("Change it").edit(at("a.ts"));
  const halves = edit(edit(session()).run("pnpm lint")).edit(at("NEWS.md"));
  const other = await scanned([halves.user("More").edit(at("NEWS.md")).edit(at("a.ts")).run("pnpm lint")]);
  const rule = ruleOf({ ...WORDING, type: "check", check: { ...check, changed: ["NEWS.md"], all: true } });
  expect((await other.read((history) => backtest(history, rule))).check).toMatchObject({ turns: 3, kept: 1 });
});

test.each([
  "Do not run the tests after every change.",
  "Always run the tests with pytest.",
  "Write a failing test before the fix.",
  "Read the docs before you commit.",
  "Run `pnpm dev` to start the server.",
])("%j is no check", (text) => {
  expect(checkFormOf(text)).toBeUndefined();
});

test("a check's effect is the share of turns in which it was kept, before and after", async () => {
  acceptLesson(box.store, { ...WORDING, check }, { origin: "manual", since: new Date("2026-03-05") }, box.host);
  expect(await box.read((history) => measureEffects(history, box.store, box.host))).toMatchObject([
    {
      kept: { before: { turns: 2, kept: 1, share: 0.5 }, after: { turns: 1, kept: 1, share: 1 } },
      recurrences: [{ kind: "skipped", period: "before" }],
    },
  ]);
});
