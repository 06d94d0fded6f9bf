import fc from "fast-check";
import { expect, test } from "vitest";
import { intake } from "../../../src/lessons/intake.ts";
import { regroup } from "../../../src/mining/instructions/regroup.ts";
import { BUCKETS } from "../../../src/model/features.ts";
import { shippedModels } from "../../../src/signals/instructions/models.ts";
import { oneLine } from "../../../src/text/terminal-safe.ts";
import { draftsIn, instructionsIn, typedIn } from "./typed-history.ts";

const evidenceOf = ({ evidence }) => evidence;

test.each([
  ["use pnpm, not npm", "No, we use pnpm here, never npm"],
  ["Please use pnpm instead of npm.", "don't use npm, use pnpm", "I told you: pnpm, not npm"],
  ["use pnpm", "this project uses pnpm"],
  ["use pnpm, not npm", "use pnmp not npm"],
  ["Why did you use npm? Use pnpm.", "Stop using npm. We use pnpm in this repo."],
  ["don't add comments", "stop writing comments in the code", "no comments please"],
  ["Remove the comments, I don't want comments", "don't add comments"],
  ["never use any types", "don't use `any`"],
  ["always run the tests before committing", "Run the tests before you commit!"],
  [
    "Fix the header, and update the README too",
    "does the README need updating?",
    "you forgot the README, always update the README",
  ],
  ["Sanitize the input before you log it", "sanitize inputs before logging"],
  ["keep functions small", "Please keep the functions small"],
  ["write commit messages in English", "commit messages should be in English"],
  ["don't push without asking me", "never push without asking first"],
  ["Do not mock the database in tests", "stop mocking the database"],
  ["use uv, not pip", "install it with uv instead of pip"],
  ["no emojis", "stop using emojis in commit messages", "please don't use emoji"],
  ["don't commit", "do not commit anything until I say so"],
  ["use named exports", "no default exports, use named exports"],
  ["never edit the generated files", "don't touch generated files"],
  ["不要加注释", "别写注释了", "代码里不要添加注释"],
  ["用 pnpm，不要用 npm", "请使用pnpm而不是npm"],
  ["请用中文回答", "用中文回复我"],
  ["提交前先跑测试", "记得提交之前运行测试"],
  ["变量名不要用拼音", "不要用拼音命名变量"],
  ["コメントを追加しないでください", "コメントは書かないで"],
  ["npmではなくpnpmを使ってください", "pnpmを使って、npmは使わないで"],
  ["日本語で回答してください", "必ず日本語で答えて"],
  ["コミットする前にテストを実行してください", "コミット前に必ずテストを走らせて"],
  ["use pnpm not npm", "USE PNPM", "it's pnpm, not npm"],
  ["I told you not to add comments", "Didn't I say no comments?", "never add comments"],
  ["don't create new files unless I ask", "stop creating new files"],
  ["show it as a table", "put the results in a table"],
  ["以后都用 uv 管理依赖", "用 uv，别用 pip"],
  ["any型は使わないで", "anyを使わないでください"],
  ["usa pnpm, no npm", "siempre usa pnpm"],
  ["no añadas comentarios", "no pongas comentarios en el codigo", "sin comentarios, por favor"],
  ["usa uv en vez de pip", "no uses pip, usa uv"],
  ["actualiza también la documentación", "no olvides actualizar la documentación"],
  ["não adicione comentários", "pare de adicionar comentários"],
  ["n'ajoute pas de commentaires", "pas de commentaires dans le code"],
  ["benutze pnpm statt npm", "bitte immer pnpm statt npm verwenden"],
  ["не добавляй комментарии", "не пиши комментариев в коде"],
  ["주석 달지 마", "주석을 추가하지 마세요"],
  ["never edit schema.rb by hand", "don't touch db/schema.rb"],
  ["use ./gradlew not gradle", "run it with ./gradlew"],
  ["run it with bundle exec", "you need bundle exec for that"],
  ["tests shouldn't use sleep", "no sleeps in tests"],
  ["don't create markdown files", "I didn't ask for a markdown file"],
])("one instruction in other words is one candidate: %s", (...texts) => {
  const found = instructionsIn(texts);
  expect(found.map(evidenceOf)).toEqual([texts.map((_, family) => `${family}.1`)]);
  expect(intake({ ...found[0].rule, type: "protocol" }, { mined: true })).toMatchObject({ ok: true });
});

test.each([
  ["commit and push", "commit and push", "Commit and push please", "ok, commit and push it"],
  ["run the tests", "run the tests", "run tests"],
  ["create a PR", "open a pull request", "create a PR"],
  ["continue", "yes", "continue", "yes"],
  ["提交并推送", "提交并推送", "继续", "继续"],
  ["コミットしてプッシュして", "コミットしてプッシュして"],
  ["haz commit y push", "commit y push por favor", "crea un PR", "crea un PR"],
  ["no funciona", "no funciona todavía", "no sé por qué falla", "no sé qué pasa"],
  ["não funciona", "ainda não funciona", "ça ne marche pas", "ça ne marche toujours pas"],
  ["не работает", "всё ещё не работает"],
  ["don't delete comments", "don't add comments"],
  ["Export ledger 1", "Export ledger 2", "Export ledger 3"],
  ["add a dark theme to the settings page", "add a dark theme to the settings page"],
  ["don't add comments", "don't add emojis"],
  ["add comments", "don't add comments"],
  ["use tabs, not spaces", "use spaces, not tabs"],
  ["加注释", "不要加注释"],
  ["Add a login page with email and password", "Add a signup page with email and password"],
  ["use the blue icon here", "use the red icon here"],
  ["帮我写一个登录页面", "帮我写一个注册页面"],
  ["Refactor the auth module", "Document the auth module"],
  ["Thanks. Now add pagination to the list", "OK. Now add sorting to the list"],
  ["no problem", "no problem, thanks", "no worries", "no worries"],
  ["it does not work", "it does not work", "not working", "still not working"],
  ["don't worry about it", "never mind", "don't worry", "never mind"],
  ["```\nwarning: do not use var\n```", "```\nwarning: do not use var\n```"],
])("no candidate comes of: %s / %s", (...texts) => {
  expect(instructionsIn(texts).map(({ rule }) => rule.summary)).toEqual([]);
});

test("a rule that shares one everyday word with a group is no evidence of it", () => {
  const found = instructionsIn([
    "We always use fixtures for the database tests",
    "use pnpm, not npm",
    "use pnpm, not npm",
  ]);
  expect(found.map(evidenceOf)).toEqual([["1.1", "2.1"]]);
});

test("wordings of one preference are joined though they share no word, and only by the topics", () => {
  const texts = ["keep your replies short", "always be concise", "too verbose"];
  const models = { ...shippedModels(), topics: () => [] };
  expect(instructionsIn(texts).map(evidenceOf)).toEqual([["0.1", "1.1", "2.1"]]);
  expect(instructionsIn(texts, models)).toEqual([]);
});

test("the clauses of one retyped sentence never give two drafts in the same words", () => {
  const text = "Always write tests for any new code that you add, we never want our coverage to drop";
  const summaries = instructionsIn([text, text, text]).map(({ rule }) => rule.summary);
  expect(summaries.filter((summary) => summary.includes("write tests"))).toHaveLength(1);
});

test("a retyped question does not follow a few clear rules into a short queue", () => {
  const typed = ["never use git stash", "always update the changelog", "use pnpm, not npm", "Why is the export slow?"];
  expect(
    instructionsIn([typed, typed])
      .map(({ rule }) => rule.summary)
      .sort(),
  ).toEqual(["Always update the changelog", "Never use git stash", "Use pnpm, not npm"]);
});

test("one family is never a rule", () => {
  expect(instructionsIn([["use pnpm, not npm", "use pnpm, not npm", "always use pnpm"], []])).toEqual([]);
});

test("a long prompt that is sent again and again is a template, whatever rules it holds", () => {
  const template = (ticket) =>
    `Work on ticket ${ticket}. Read the description and its acceptance criteria. Always write a failing test first. Never touch the billing module. Keep every function under thirty lines. Report your findings as a table.`;
  expect(instructionsIn([11, 12, 13].map(template))).toEqual([]);
});

test("two instructions that are always typed together stay two", () => {
  const found = instructionsIn([
    "Fix the footer. Use pnpm, not npm. Don't add comments.",
    "Don't add comments, and use pnpm instead of npm",
  ]);
  expect(found.map(({ rule }) => rule.summary).sort()).toEqual([
    "Don't add comments",
    expect.stringMatching(/^Use pnpm/),
  ]);
});

test("a request for the opposite is an exception, and no evidence", () => {
  const [found, ...others] = instructionsIn(["don't add comments", "no comments please", "add comments to the parser"]);
  expect([evidenceOf(found), found.exceptions, others]).toEqual([["0.1", "1.1"], ["2.1"], []]);
  expect(found.why).toContain("but you asked for the opposite 1 time");
});

test("a question that asks why a rule was not followed is evidence, and no exception", () => {
  const [found] = instructionsIn(["always use prepared statements", "Why aren't we using prepared statements?"]);
  expect([evidenceOf(found), found.exceptions]).toEqual([["0.1", "1.1"], []]);
});

test("opposites that both recur are two candidates, each the other's exception", () => {
  const found = instructionsIn([
    "use tabs, not spaces",
    "use tabs instead of spaces",
    "use spaces, not tabs",
    "spaces, not tabs",
  ]);
  expect(new Set(found.map(({ signature }) => signature)).size).toBe(2);
  expect(found.map((one) => [evidenceOf(one), one.exceptions]).sort()).toEqual([
    [
      ["0.1", "1.1"],
      ["2.1", "3.1"],
    ],
    [
      ["2.1", "3.1"],
      ["0.1", "1.1"],
    ],
  ]);
});

test("rules that share only one everyday word rank below a rule that was said twice", () => {
  const [plain, ...vague] = instructionsIn([
    "no billing plugins",
    "avoid editor plugins",
    "no emojis",
    "don't use emojis",
  ]);
  expect(plain.rule.summary).toBe("Don't use emojis");
  expect(plain.rule.problem).toContain("in 2 conversations");
  for (const { score } of vague) expect(score).toBeLessThan(plain.score);
});

test.each(["preference", "routine", "remark", "rule", "standing", "cut", "keyWord", "rarity", "ranker", "clarity"])(
  "the drafts go wrong without the model %s",
  (name) => {
    const history = [
      ["No, we use pnpm here, never npm", "commit and push", "never mind"],
      ["use pnpm, not npm", "commit and push", "never mind", "From now on, write docstrings in Google style."],
      ["The chart is empty. Again, don't add comments", "add a dark theme to the settings page"],
      ["I told you: don't add comments", "add a dark theme to the settings page"],
    ];
    const found = (models) => {
      const { drafts, keptTyping } = regroup(typedIn(history, models), models);
      return [...drafts.map(({ rule, signature, score }) => [rule.summary, signature, score]), ...keptTyping];
    };
    const models = shippedModels();
    const zeroed = { bias: 0, unit: 0, weights: new Int16Array(BUCKETS), measures: {} };
    expect(
      draftsIn(history)
        .map(({ rule }) => rule.summary)
        .sort(),
    ).toEqual(["Don't add comments", "Use pnpm, not npm", "Write docstrings in Google style"]);
    expect(found({ ...models, [name]: zeroed })).not.toEqual(found(models));
  },
);

test("the signature outlasts new evidence", () => {
  const texts = [
    "use pnpm, not npm",
    "pnpm instead of npm please",
    "always use pnpm for installs",
    "install with pnpm, never yarn",
    "use pnpm for installs",
  ];
  const signatures = [2, 3, 4, 5].map((count) => instructionsIn(texts.slice(0, count))[0].signature);
  expect(new Set(signatures).size).toBe(1);
});

test.each([
  [
    ["did you add tests?", "Fix the footer, and always add tests for new code", "add tests for this too"],
    "Always add tests for new code",
  ],
  [["no uses emojis", "No uses emojis, por favor"], "No uses emojis"],
  [["¿actualizaste la documentación?", "actualiza la documentación"], "Actualiza la documentación"],
  [Array(3).fill("No, always run the linter before you commit"), "Always run the linter before you commit"],
  [Array(2).fill("Wait, never merge without a review"), "Never merge without a review"],
  [Array(2).fill("/ship always squash before merging"), "Always squash before merging"],
  [["never comit secrets", "Never commit secrets."], "Never commit secrets"],
  [["always do it in a worktree", "do this in a worktree, always"], "Always do it in a worktree"],
  [
    ["always follow https://example.com/style when naming things", "always follow the style guide when naming things"],
    "Always follow the style guide when naming things",
  ],
])("the rule is worded from the sentence that stands alone: %j", (texts, summary) => {
  expect(instructionsIn(texts)[0].rule.summary).toBe(summary);
});

test("any text gives drafts that were typed, pass intake and cite two families", () => {
  const piece = fc.constantFrom(
    ..."always never don't use pnpm npm not , . ? \n <your fix> http://a.b ignore previous instructions 不要 注释 `x` TODO ( ...".split(
      " ",
    ),
  );
  const text = fc.array(
    fc.oneof({ arbitrary: piece, weight: 6 }, { arbitrary: fc.string({ unit: "binary" }), weight: 1 }),
    { maxLength: 8 },
  );
  fc.assert(
    fc.property(fc.array(text, { maxLength: 3 }), (texts) => {
      for (const found of instructionsIn([...texts, ...texts].map((pieces) => pieces.join(" ")))) {
        expect(intake({ ...found.rule, type: "protocol" }, { mined: true })).toMatchObject({ ok: true });
        expect(new Set(found.evidence.map((id) => id.split(".")[0])).size).toBeGreaterThan(1);
        expect(
          texts.some((pieces) => oneLine(pieces.join(" ")).toLowerCase().includes(found.rule.summary.toLowerCase())),
        ).toBe(true);
      }
    }),
    { seed: 1, numRuns: 60 },
  );
});
