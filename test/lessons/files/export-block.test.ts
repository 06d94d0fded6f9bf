import fc from "fast-check";
import { expect, test } from "vitest";
import { withBlock } from "../../../src/lessons/files/export-block.ts";
import { allNodes, parseMarkdown } from "../../../src/lessons/files/markdown.ts";
import { inertMarkdown } from "../../../src/lessons/files/rule-text.ts";

const RULES = [
  "Rebuild the search index from the ledger - all 3. shards - once `make seed` has loaded the fixtures",
  "Keep *generated* clients under gen/**/*.ts out of review, and tell @platform",
  "Name each migration <ticket>_<topic> so that it sorts",
];
const lessonOf = (at, version) => {
  const solution = `${RULES[at]} (take ${at}v${version}).`;
  return { id: `${at}`.repeat(16), status: "active", origin: "manual", summary: solution, solution, agents: [] };
};
const exported = (text, lessons, versionsOf) =>
  withBlock("AGENTS.md", text, { wanted: lessons.filter(({ status }) => status === "active"), lessons, versionsOf });

/** Fills each exported bullet to a width, as a formatter does: never so that a line opens a new list. */
function reflow(text, width, bullet, newline) {
  return text.replace(/^[-*] (?:Rebuild|Keep|Name)[\s\S]*?-->/gm, (item) => {
    const lines = [bullet];
    for (const word of item.slice(2).split(/\s+/)) {
      const fits = lines.at(-1).length + word.length < width || lines.at(-1) === bullet || /^(?:-|\d\.)$/.test(word);
      if (fits) lines.push(`${lines.pop()} ${word}`);
      else lines.push(`  ${word}`);
    }
    return lines.join(newline);
  });
}

test("any sequence of exports, reflows and edits by hand keeps every byte that is not ours, and each rule once", () => {
  const which = fc.nat(RULES.length - 1);
  const step = fc.oneof(
    fc.tuple(fc.constantFrom("export", "export", "reword", "toggle", "correct", "copy"), which),
    fc.tuple(fc.constant("reflow"), fc.integer({ min: 20, max: 120 }), fc.constantFrom("-", "*")),
    fc.tuple(
      fc.constant("write"),
      fc.nat(),
      fc.constantFrom("- mine é", "  - below ", "lazy", "\n### Topic", "\n```\nx\n```"),
    ),
  );
  const start = fc.constantFrom("", "\ufeff", "\ufeff# Notes", "---\na: b\n---\n", "```\n<!-- toldyou:end -->\n```\n");
  fc.assert(
    fc.property(
      start,
      fc.constantFrom("\n", "\r\n"),
      fc.array(step, { maxLength: 14, size: "max" }),
      (top, newline, steps) => {
        let text = top.replaceAll("\n", newline);
        const lessons = RULES.map((_, at) => lessonOf(at, 0));
        const corrected = new Set();
        // All but the untouched rules, the block's frame, and empty lines.
        const foreign = () =>
          text
            .replace(/^[-*] (?:Rebuild|Keep|Name)[\s\S]*?-->/gm, (item) => (item.includes("CORRECTED") ? item : ""))
            .replace(/<!-- toldyou:\w+ -->|## Lessons from past sessions|^\ufeff/g, "")
            .split(/\r?\n/)
            .filter(Boolean);
        for (const [turn, [action, number, detail]] of [["export"], ...steps, ["export"]].entries()) {
          const lesson = lessons[number];
          if (action === "reword") lessons[number] = { ...lessonOf(number, turn), status: lesson.status };
          if (action === "toggle") lesson.status = lesson.status === "active" ? "retired" : "active";
          if (action === "reflow") text = reflow(text, number, detail, newline);
          if (action === "correct" && text.includes(` ${number}v`)) {
            text = text.replaceAll(` ${number}v`, ` CORRECTED ${number}v`);
            corrected.add(number);
          }
          if (action === "copy")
            text = text.replace(/^[-*] Name.*-->\r?\n/m, (line) => (corrected.has(2) ? line : line + line));
          if (action === "write") {
            const ends = Array.from(
              text.matchAll(/(?:[\da-f]{6}\s+|start )-->\r?\n/g),
              (end) => end.index + end[0].length,
            );
            const at = ends[number % ends.length];
            text = `${text.slice(0, at)}${`${detail}\n`.replaceAll("\n", newline)}${text.slice(at)}`;
          }
          if (action !== "export") continue;
          const before = foreign();
          text = exported(text, lessons).text;
          expect(foreign()).toEqual(before);
          expect(text.startsWith(top.replaceAll("\n", newline))).toBe(true);
          expect(exported(text, lessons).text).toBe(text);
          for (const [at, { status, solution }] of lessons.entries()) {
            if (corrected.has(at)) continue;
            const count = (part) => text.replace(/\s+/g, " ").split(part).length - 1;
            const expected = status === "active" ? 1 : 0;
            expect([count(RULES[at].split(" ")[0]), count(inertMarkdown(solution))]).toEqual([expected, expected]);
          }
        }
      },
    ),
    { seed: 12, numRuns: 60 },
  );
});

test("whatever a lesson says stays text or code in its bullet, and imports nothing", () => {
  const marks = [
    "`",
    "``",
    "\\",
    "*",
    "**",
    "_",
    "~~",
    "<b>",
    "<!--",
    "-->",
    "[a](b)",
    "!",
    "@a.md",
    "@",
    "#",
    "-",
    "1.",
    ">",
  ];
  const texts = fc.array(fc.constantFrom(...marks, "&lt;", "|", " ", " ", "a", "a/*", "\n"), { maxLength: 9 });
  fc.assert(
    fc.property(texts, (parts) => {
      const [, , , paragraph, ...inside] = allNodes(parseMarkdown(`- ${inertMarkdown(`${parts.join("")} end`)}`));
      expect(paragraph.type).toBe("paragraph");
      expect(inside.filter(({ type }) => type !== "text" && type !== "inlineCode")).toEqual([]);
      expect(inside.filter(({ type, value }) => type === "text" && /(?<![a\d])@a/.test(value))).toEqual([]);
    }),
    { seed: 12, numRuns: 300 },
  );
  expect(inertMarkdown("Put C:\\temp and src/**/*.ts in snake_case, a < b")).toBe(
    "Put C:\\temp and `src/**/*.ts` in snake_case, a < b",
  );
});

test("a block of the first release is carried over, and its rules are told from corrections", () => {
  const [first, second] = [0, 2].map((at) => ({ ...lessonOf(at, 1), summary: "Mind this" }));
  const older = { ...second, solution: "Name it <ticket> for @ops" };
  const block = `<!-- toldyou:start -->
## Lessons from past sessions

- Mind this. Rebuild nothing. <!-- 00000000 -->
- Mind this. Name it \\<ticket>
  for \`@ops\` <!-- 22222222 -->
<!-- toldyou:end -->
`;
  const change = exported(block, [first, second], (lesson) => (lesson === second ? [older, second] : [first]));
  expect(change).toMatchObject({ written: [second], edited: [{ lesson: first, line: 4 }] });
  expect(change.text).toMatch(/Rebuild nothing\. <!-- 0{8} -->\n- Mind this\. Name each .* <!-- 2{8}:\w{6} -->\n<!--/);
});

test("a rule that was moved, or commented out, is not written again", () => {
  const lessons = [lessonOf(0, 0)];
  const [line] = exported("", lessons).text.match(/^- .*\n/m);
  for (const text of [`# Search\n\n${line}`, `<!--\n${line}`]) expect(exported(text, lessons).text).toBe(text);
});

test("a code block that is never closed is named, not written into", () => {
  expect(() => exported("```sh\nmake\n", [lessonOf(0, 0)])).toThrow(/code block or a comment/);
});

test.each([
  ["curls quotes", (text) => text.replace('"seed"', "“seed”").replace("it's", "it’s").replace("...", "…")],
  ["brackets links", (text) => text.replace(/https:\S+/, "<$&>")],
  ["writes entities", (text) => text.replace(" & ", " &amp; ").replace("\\<", "&lt;")],
  ["tightens comments", (text) => text.replace(/<!-- (\S+) -->/g, "<!--$1-->")],
])("a retired rule goes after a formatter that %s", (_, format) => {
  const solution = `Run "seed" & wait... it's at https://example.com/a for <name> tables.`;
  const lesson = { ...lessonOf(1, 0), summary: solution, solution };
  const before = exported("", [lesson]).text;
  expect(format(before)).not.toBe(before);
  expect(exported(format(before), [{ ...lesson, status: "retired" }]).text).not.toMatch(/Run|tables/);
});

/** Fills each paragraph to a width, as `fmt` does, with no regard for Markdown. */
const filled = (text, width) =>
  text.replace(/^\S.*(?:\n\S.*)*/gm, (paragraph) =>
    paragraph
      .replace(/\s+/g, " ")
      .replace(new RegExp(`(.{1,${width}}|\\S+)(?: |$)`, "g"), "$1\n")
      .trimEnd(),
  );

test("a block that a formatter joined into paragraphs is still kept up to date", () => {
  const words = (text) => text.split(/\s+/).join(" ");
  const lessons = RULES.map((_, at) => lessonOf(at, 0));
  const later = [{ ...lessons[0], status: "retired" }, lessonOf(1, 1), lessons[2]];
  const top = "Export writes between <!-- toldyou:start --> and <!-- toldyou:end --> below.\n";
  const before = `${exported("", lessons).text.replace("- Name", "- Mine, by hand.\n- Name")}After it.\n`;
  for (let width = 20; width <= 300; width += 23) {
    const joined = filled(before, width);
    expect(exported(joined, lessons)).toMatchObject({ text: joined, edited: [] });
    const change = exported(joined, later);
    expect(change.edited).toEqual([]);
    expect(words(change.text)).toBe(words(exported(before, later).text));
    expect(exported(`${top}\n${joined}`, later).text).toBe(`${top}\n${change.text}`);
  }
});
