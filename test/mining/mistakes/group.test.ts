import fc from "fast-check";
import { expect, test } from "vitest";
import { groupFailures } from "../../../src/mining/mistakes/group.ts";
import { draftMistake, findMistakes } from "../../../src/mining/mistakes/mine-mistakes.ts";
import { failure } from "../../signals/failures/failure.ts";

const sizes = (failures) =>
  groupFailures(failures)
    .map((group) => group.failures.length)
    .sort((a, b) => b - a);
const rulesOf = (failures) =>
  groupFailures(failures).flatMap((group) => draftMistake({ ...group, chance: 1 }).drafts.map(({ rule }) => rule));
const flag = (command, name) => failure(`${command} ${name}`, `unknown flag: ${name}`);

const NO_BUNDLER = "/usr/lib/rubygems.rb:283:in `find': Could not find 'bundler' (2.5.3) (Gem::GemNotFoundException)";
const rubyTools = () => [
  failure("bundle exec rspec", NO_BUNDLER, ["mise exec -- bundle exec rspec"]),
  failure("bundle install", NO_BUNDLER, ["mise exec ruby@3.3 -- bundle install"]),
  failure("bin/rails test", "Your Ruby version is 2.6.10, but your Gemfile specified 3.3.1", [
    "mise exec -- bin/rails test",
  ]),
  failure("rubocop", "zsh: command not found: rubocop", ["mise exec -- rubocop"]),
  failure("rake db:seed", NO_BUNDLER),
];

test("one cause is one mistake across shells, paths and agents, and binds no agent", () => {
  const elsewhere = { agent: "codex", project: "blog" };
  const rules = rulesOf([
    failure("python a.py", "zsh: command not found: python"),
    failure("cd /b && python b.py", "/bin/bash: line 1: python: command not found", [], elsewhere),
  ]);
  expect(rules).toMatchObject([{ agents: [] }]);
});

test("errors that one change mended are one mistake, whose triggers cover each of its commands", () => {
  const [rule, ...others] = rulesOf(rubyTools());
  expect(others).toEqual([]);
  expect(rule.summary).toMatch(/^Run .* through `mise exec --`/);
  const fires = (command) => rule.triggers.commandPatterns.some((pattern) => new RegExp(pattern).test(command));
  expect(["bundle install", "bin/rails test", "rubocop", "rake db:seed"].filter(fires)).toHaveLength(4);
  expect(fires("mise exec -- rubocop")).toBe(false);
});

test("one unknown flag is one mistake, whichever command was given it", () => {
  expect(
    sizes(["gh pr view", "gh pr diff", "gh run list", "glab mr view"].map((one) => flag(one, "--no-pager"))),
  ).toEqual([4]);
});

test("a sandbox's mistake is its agent's alone", () => {
  const refused = () => failure("curl example.com", "curl: (6) Could not resolve host", [], { agent: "codex" });
  expect(rulesOf([refused(), refused()])).toMatchObject([{ agents: ["codex"] }]);
});

test("flags that recur stay apart, and those left alone are grouped by their command", () => {
  const recurring = [flag("helm list", "--wide"), flag("helm list", "--wide")];
  const lone = [flag("helm list", "--a1"), flag("helm list", "--b2"), flag("kind get", "--c3")];
  expect(sizes([...recurring, ...lone])).toEqual([2, 2, 1]);
});

test("a name that recurs joins the lesson that its project already has for any such name", () => {
  const missing = (name) => failure("node seed.js", `Error: Cannot find module '${name}'`);
  const noRunner = () => failure("npm test", "sh: vitest: command not found");
  expect(sizes(["knex", "knex", "dayjs", "zod"].map(missing))).toEqual([4]);
  expect(sizes(["knex", "knex", "dayjs"].map(missing))).toEqual([2, 1]);
  expect(sizes([noRunner(), noRunner(), ...["dayjs", "zod"].map(missing)])).toEqual([2, 2]);
});

test("an unknown message groups across its paths and numbers, unless it is about what exists", () => {
  const sizesOf = (...errors) => sizes(errors.map((error) => failure("deploy web", error)));
  expect(sizesOf("Error: a/b.yml: key 3 is invalid", "Error: c/d.yml: key 9 is invalid")).toEqual([2]);
  expect(sizesOf("Error: job 'a' not found", "Error: job 'b' not found")).toEqual([1, 1]);
});

test("groups that would give the same advice everywhere are one mistake", () => {
  const missing = (project) => failure("npm test", "sh: vitest: command not found", [], { project });
  expect(sizes(["shop", "shop", "blog", "blog"].map(missing))).toEqual([4]);
});

test("projects that mend one error differently keep their own advice", () => {
  const mended = (project, runner) =>
    failure("pytest", "zsh: command not found: pytest", [`${runner} pytest`], { project });
  const both = () => [mended("shop", "uv run"), mended("blog", "poetry run")];
  expect(sizes([...both(), ...both()])).toEqual([2, 2]);
});

test("the order of the failures changes nothing", () => {
  const all = [...rubyTools(), flag("helm list", "--a1"), flag("helm list", "--b2"), flag("kind get", "--b2")];
  const shuffled = fc.shuffledSubarray(all, { minLength: all.length });
  fc.assert(
    fc.property(shuffled, (some) => void expect(groupFailures(some)).toEqual(groupFailures(all))),
    { numRuns: 30 },
  );
});

test("a flag is forbidden only to the subcommand that refused it", () => {
  const [{ triggers }] = rulesOf([flag("tool snapshot accept", "--all"), flag("tool snapshot accept", "--all")]);
  expect(triggers.commandPatterns).toEqual(["^tool snapshot accept (?:.* )?--all(?:[ =]|$)"]);
});

test("a global Python is one mistake, whichever module it lacks and whether or not it was retried", () => {
  const lacking = (command, name, next) => failure(command, `ModuleNotFoundError: No module named '${name}'`, next);
  const [rule, ...others] = rulesOf([
    lacking("python -m pytest", "pytest", [".venv/bin/python -m pytest"]),
    lacking("python report.py", "pandas", [".venv/bin/python report.py"]),
    lacking("python report.py", "pandas"),
    lacking("python manage.py check", "django", ["uv run python manage.py check"]),
    lacking("python3 seed.py", "faker"),
  ]);
  expect([rule.solution, others]).toEqual([
    expect.stringMatching(/^Run `python` and `python3` from `.venv\/bin\/`/),
    [],
  ]);
});

test("one lint rule that stops commits in three conversations is a mistake", () => {
  const stopped = () =>
    failure("git commit -m Cart", "a.md:4:1 error MD034/no-bare-urls Bare URL used\npre-commit script failed");
  const found = (count) =>
    findMistakes(Array.from({ length: count }, () => ({ ...stopped(), avoidable: 0 }))).mistakes.length;
  expect([found(2), found(3)]).toEqual([0, 1]);
});
