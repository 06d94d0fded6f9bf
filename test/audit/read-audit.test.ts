import { afterEach, beforeAll, expect, test, vi } from "vitest";
import { listFigure } from "../../src/audit/list-figure.ts";
import { withHistory } from "../../src/history/open.ts";
import { updateConfig } from "../../src/home/config.ts";
import { acceptLesson } from "../../src/lessons/operations.ts";
import { sandbox } from "../support/sandbox.ts";
import { jsonl, scanned, session } from "../support/transcript.ts";
import { audited, figuresIn, REMINDER, story } from "./story.ts";

let box;
let audit;
beforeAll(async () => {
  box = await story();
  audit = await box.audit();
});
afterEach(() => vi.unstubAllEnvs());

const counts = (groups) => groups.map(({ name, prompts, pushback }) => [name, prompts.count, pushback.count]);

test("the totals are those of the story, counted independently", () => {
  expect(audit.totals).toMatchObject({
    prompts: { count: 50 },
    sessions: { count: 13 },
    families: 13,
    projects: 2,
    pushback: { count: 9, of: 50, per100: 18 },
    corrections: { count: 6 },
    failures: { count: 3 },
    repeats: { count: 3, per100: 6 },
    interrupts: { count: 1 },
    keptTyping: { count: 7 },
  });
  expect(audit.automated).toMatchObject([{ reason: "headless", sessions: 1, messages: { count: 1 } }]);
});

test("weeks, projects, agents and models each divide the same prompts", () => {
  expect(counts(audit.weeks)).toEqual([
    ["2026-03-02", 12, 4],
    ["2026-03-09", 8, 3],
    ["2026-03-16", 8, 1],
    ["2026-03-23", 12, 1],
    ["2026-03-30", 8, 0],
    ["2026-04-06", 2, 0],
  ]);
  expect(counts(audit.projects)).toEqual([
    ["shop", 34, 6],
    ["blog", 16, 3],
  ]);
  expect(counts(audit.agents)).toEqual([["claude-code", 50, 9]]);
  expect(counts(audit.models)).toEqual([
    ["model-a", 26, 6],
    ["model-b", 24, 3],
  ]);
});

test("a week is the person's own", async () => {
  vi.stubEnv("TZ", "Pacific/Pago_Pago");
  const [first] = (await box.audit()).weeks;
  expect([first.name, first.prompts.count]).toEqual(["2026-02-23", 4]);
  expect(first.prompts.open.until).toBe("2026-03-02T11:00:00.000Z");
});

test("each phrase is counted apart, with its pushback, and automated text is not", () => {
  expect(counts(audit.phraseSets)).toEqual([["I told you", 9, 9]]);
  expect(counts(audit.phraseSets[0].phrases)).toEqual([
    ["again", 3, 3],
    ["I said", 6, 6],
    ["I told you", 0, 0],
  ]);
});

test("a request has its counts and dates", () => {
  expect(audit.requests[0]).toMatchObject({
    example: REMINDER,
    prompts: { count: 6 },
    families: 6,
    first: expect.stringMatching(/^2026-03-02/),
    last: expect.stringMatching(/^2026-03-17/),
  });
});

test("a filter narrows every section", async () => {
  const blog = await box.audit({ filter: { project: "blog", since: "2026-03-05T00:00:00.000Z" } });
  expect(blog).toMatchObject({ automated: [], requests: [], stopped: [], skills: { loaded: [] } });
  expect(counts(blog.projects)).toEqual([["blog", 12, 1]]);
  expect(blog.phraseSets[0].prompts.count).toBe(1);
  expect(blog.spend.map(({ outputTokens }) => outputTokens)).toEqual([300, 150]);
});

test("a theme is counted within the filter, and so is the pushback that it leaves", async () => {
  expect(audit.themes).toMatchObject([{ prompts: 6, families: 6, pushback: 6 }]);
  expect(audit.themes[0].evidence[0]).toEqual({
    id: expect.any(String),
    file: expect.any(String),
    line: expect.any(Number),
  });
  expect(audit.withoutTheme.count).toBe(3);
  const later = await box.audit({ filter: { since: "2026-03-04T00:00:00.000Z" } });
  expect(later.themes).toMatchObject([{ prompts: 5, quotes: [] }]);
});

test("a model narrows prompts, calls and spend alike", async () => {
  const { totals, spend, per, stopped } = await box.audit({ filter: { model: "model-b" }, per: "^npm publish" });
  expect([totals.prompts.count, totals.interrupts.count, per.commands.count]).toEqual([24, 0, 6]);
  expect([spend.map(({ model }) => model), stopped]).toEqual([["model-b"], []]);
});

test("a deep scan of a part of the history makes no trend, and one of all of it is the judge", async () => {
  const talks = Array.from({ length: 12 }, (_, day) => {
    const one = session({ at: new Date(Date.UTC(2026, 2, 2 + day)).toISOString() });
    for (const part of [1, 2, 3, 4]) one.user(`add page ${day}${part}`).reply("Added.");
    return one;
  });
  const own = audited(await scanned(talks));
  const read = (verdict, where) =>
    withHistory(own.store, "write", (history) =>
      history.sql(`INSERT INTO raw.readings SELECT id, '${verdict}', false, true, NULL FROM prompts WHERE ${where}`),
    );
  await read("correction", "time >= '2026-03-08'");
  const partly = await own.audit({ split: "2026-03-08T00:00:00.000Z" });
  expect(partly).toMatchObject({ judge: { compares: "offline" }, totals: { pushback: { count: 24 } } });
  expect([partly.progress.change, partly.split.rates[0].after.count]).toEqual(["cannot tell", 0]);
  expect(partly.weeks.map(({ pushback }) => pushback.count)).toEqual([0, 0]);
  expect(await own.read((history) => listFigure(history, own.store, partly.progress.after.open))).toEqual([]);
  await read("none", "time < '2026-03-08'");
  expect(await own.audit()).toMatchObject({ judge: { compares: "deep scan" }, progress: { change: "up" } });
});

test("a split compares each rate on both sides of the date", async () => {
  const { split } = await box.audit({ split: "2026-03-19T00:00:00.000Z" });
  const rate = (name) => split.rates.find((one) => one.name === name);
  expect([split.before.count, split.after.count]).toEqual([24, 26]);
  expect(rate(REMINDER)).toMatchObject({ before: { per100: 25 }, after: { per100: 0 }, change: "lower" });
  expect(rate("again")).toMatchObject({ before: { count: 2 }, after: { count: 1 }, change: "too few to tell" });
});

test("rates can be counted against the commands that really ran", async () => {
  const { per } = await box.audit({ per: "^npm publish|^rm " });
  expect(per.commands.count).toBe(12);
  expect(per.rates.find(({ name }) => name === REMINDER).rate).toMatchObject({ count: 6, of: 12, per100: 50 });
  await expect(box.audit({ per: "(" })).rejects.toThrow(/not a valid regular expression.*\n.*--per/);
  await expect(box.audit({ per: "(a+)+b" })).rejects.toThrow(/run away/);
});

test("every figure opens to exactly as many moments as it counts", async () => {
  updateConfig(box.store, () => ({
    audit: { phraseSets: { tidy: { phrases: ["instead", "thanks 1"], skill: "tidy-up" } } },
  }));
  const filter = { since: "2026-03-04T00:00:00.000Z" };
  const full = await box.audit({ filter, phrases: ["build"], split: "2026-03-19T00:00:00.000Z", per: "publish" });
  const figures = [...new Map(figuresIn(full).map((figure) => [JSON.stringify(figure.open), figure])).values()];
  expect(full.skills.missed).toMatchObject([{ prompts: { count: 2 }, withoutSkill: { count: 1 } }]);
  expect(figures.length).toBeGreaterThan(80);
  await box.read(async (history) => {
    for (const { count, open } of figures) {
      expect(await listFigure(history, box.store, open), JSON.stringify(open)).toHaveLength(count);
    }
  });
});

test.each([{ split: "2026-03-03T00:00:00.000Z" }, { per: "publish" }])(
  "with %j, a figure that leaves out listed prompts opens without them",
  async (options) => {
    const text = "No, that's wrong again. I told you not to do that.";
    const home = sandbox();
    const listed = (day) => ({ session_id: `gone ${day}`, ts: Date.UTC(2026, 2, day) / 1000, text });
    home.write(".codex/history.jsonl", jsonl([1, 5].map(listed)));
    const talk = (at) => session({ at }).user("Release it").run("npm publish").user(text).reply("Sorry.");
    const mixed = audited(await scanned(["2026-03-02", "2026-03-04"].map(talk), home));
    const full = await mixed.audit(options);
    const again = (full.split ?? full.per).rates.find(({ name }) => name === "again");
    expect(full.totals.prompts.count).toBe(6);
    expect(figuresIn(again).reduce((sum, { count }) => sum + count, 0)).toBe(2);
    await mixed.read(async (history) => {
      for (const { count, open } of figuresIn([full.split, full.per])) {
        expect(await listFigure(history, mixed.store, open), JSON.stringify(open)).toHaveLength(count);
      }
    });
  },
);

test("a forked prompt counts once", async () => {
  const first = session().user("try it again").reply("Done.");
  const fork = session({ at: "2026-03-03T10:00:00Z" });
  fork.rows.push(...first.rows.map((row) => ({ ...row, sessionId: fork.id })));
  const { totals, phraseSets } = await audited(await scanned([first, fork.user("go on")])).audit();
  expect([totals.prompts.count, totals.sessions.count, totals.families]).toEqual([2, 2, 1]);
  expect(phraseSets[0].prompts.count).toBe(1);
});

test("the effect of a lesson is part of the audit", async () => {
  const rule = {
    summary: "Update the changelog",
    problem: "The changelog falls behind the code.",
    solution: "Update the changelog with each change.",
    type: "protocol",
  };
  acceptLesson(box.store, rule, { origin: "manual" }, box.host);
  expect((await box.audit()).effects).toMatchObject([{ summary: rule.summary, verdict: "no opportunity" }]);
});
