import { renameSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { withHistory } from "../../src/history/open.ts";
import { clearDerived } from "../../src/history/tables.ts";
import { readHistory } from "../../src/scan/derive/current.ts";
import { scan } from "../../src/scan/scan.ts";
import { allRows } from "../support/all-rows.ts";
import { sandbox } from "../support/sandbox.ts";
import { jsonl, session } from "../support/transcript.ts";

const CASES = 200;
const SCANS = 4;

const STEPS = [
  (one) => one.user("Always run the linter before you commit").run("git commit -m x"),
  (one) => one.user("No, I told you to use pnpm, not npm").reply("You're right."),
  (one) => one.user("Have a look at PR 53").edit("a.ts"),
  (one) => one.fail("python t.py", "bash: python: command not found", 127).run("python3 t.py"),
  (one) => one.reply("Done.").user("yes"),
];

const file = fc.record({
  kin: fc.constantFrom("stranger", "marked fork", "unmarked fork", "twin", "second half", "sub-agent"),
  of: fc.nat(2),
  day: fc.integer({ min: 1, max: 5 }),
  branch: fc.constantFrom("main", "fix-login"),
  folder: fc.constantFrom("", "/src", "-fix-login"),
  steps: fc.array(fc.nat(STEPS.length - 1), { minLength: 1, maxLength: 2 }),
  // How much of it exists at each scan but the last, in per cent of its bytes.
  written: fc.array(fc.oneof(fc.constantFrom(0, 100), fc.noBias(fc.nat(100))), {
    minLength: SCANS - 1,
    maxLength: SCANS - 1,
  }),
  isMoved: fc.boolean(),
});

/** A few related transcripts of one project. */
function filesOf(plans, number) {
  const made = [];
  return plans.map(({ kin, of, day, branch, folder, steps, written, isMoved }, index) => {
    const other = made[of % index];
    const name = `case-${number}-${index}`;
    const isSame = other && ["twin", "second half", "sub-agent"].includes(kin);
    const aside = other && kin === "sub-agent" ? { isSidechain: true, agentId: name } : {};
    const place = { cwd: `/home/dev/p${number}${folder}`, branch, at: `2026-03-0${day}T1${index}:00:00Z` };
    const one = session({ id: isSame ? other.id : name, ...place, ...aside });
    for (const step of steps) STEPS[step](one);
    if (other && (kin.endsWith("fork") || kin === "twin")) {
      const mark = kin === "marked fork" ? { forkedFrom: { sessionId: other.id } } : {};
      one.rows.unshift(...other.rows.map((row) => ({ ...row, sessionId: one.id, ...mark })));
    }
    made.push(one);
    return {
      path: `.claude/projects/p${number}/${name}.jsonl`,
      text: jsonl(one.rows),
      written: written.toSorted((a, b) => a - b),
      isMoved,
    };
  });
}

// The cases share a history, so that four scans serve them all.
test(`in ${CASES} cases, the result does not depend on the order and the pieces in which files are scanned`, async () => {
  const cases = fc.sample(fc.array(file, { minLength: 2, maxLength: 3 }), {
    seed: Number(process.env.SEED ?? 13),
    numRuns: CASES,
  });
  const files = cases.flatMap(filesOf);
  const whole = sandbox();
  for (const { path, text } of files) whole.write(path, text);
  await scan(whole.host, whole.store);
  const expected = await allRows(whole);
  expect(expected.candidates.length).toBeGreaterThan(0);
  expect(new Set(expected.family_links.map(({ reason }) => reason)).size).toBeGreaterThan(3);

  const box = sandbox();
  for (let round = 0; round < SCANS; round++) {
    for (const { path, text, written, isMoved } of files) {
      const [before, now] = [round - 1, round].map((one) => (one < 0 ? 0 : (written[one] ?? 100)));
      const early = isMoved ? `${path}.old.jsonl` : path;
      if (now > before) box.write(early, text.slice(0, (text.length * now) / 100));
      if (isMoved && round === SCANS - 1) renameSync(`${box.home}/${early}`, `${box.home}/${path}`);
    }
    await scan(box.host, box.store);
  }
  expect(await allRows(box)).toEqual(expected);
});

test("the reading threads give the signals that the stored moments give", async () => {
  const box = sandbox();
  const plans = fc.sample(fc.array(file, { minLength: 2, maxLength: 3 }), { seed: 1, numRuns: 20 });
  for (const { path, text } of plans.flatMap(filesOf)) box.write(path, text);
  // Large enough to be worth a thread.
  box.write(".claude/projects/large.jsonl", `${" ".repeat(9 * 2 ** 20)}\n`);
  const signals = () =>
    readHistory(box.store, (history) =>
      Promise.all(["verdicts", "sentences", "failures"].map((table) => history.sql(`FROM raw.${table} ORDER BY ALL`))),
    );
  await scan(box.host, box.store);
  const fromThreads = await signals();
  await withHistory(box.store, "write", clearDerived);
  expect(fromThreads.map(({ length }) => length > 3)).toEqual([true, true, true]);
  expect(await signals()).toEqual(fromThreads);
});

test("a read says so when it has to finish a scan's work, and does it once", async () => {
  const box = sandbox();
  box.write(".claude/projects/p/a.jsonl", session().user("hello").text());
  await scan(box.host, box.store);
  const told = [];
  const read = () =>
    readHistory(box.store, (history) => history.sql("SELECT text FROM prompts"), { onWait: (note) => told.push(note) });
  await read();
  await withHistory(box.store, "write", clearDerived);
  expect([await read(), await read()]).toEqual([[{ text: "hello" }], [{ text: "hello" }]]);
  expect(told).toEqual([expect.stringContaining("after an upgrade")]);
});
