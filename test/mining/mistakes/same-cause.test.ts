import fc from "fast-check";
import { expect, test } from "vitest";
import { draftMistake, findMistakes } from "../../../src/mining/mistakes/mine-mistakes.ts";
import { failure } from "../../signals/failures/failure.ts";

const recurring = (failures) =>
  findMistakes(failures)
    .mistakes.flatMap((group) => draftMistake(group).drafts)
    .filter(({ evidence }) => evidence.length > 1);
const sure = (...args) => ({ ...failure(...args), avoidable: 0.9 });
const flag = (command, name) => sure(`${command} ${name}`, `error: unexpected argument '${name}' found`);
const reworded = () => [
  sure("shipit send web", "shipit: error: the target region must be given before a release can be sent"),
  sure("shipit send api", "shipit: error: a target region must be given before any release can be sent"),
];

test("one error in other words is one mistake, and its triggers fire on both", () => {
  const failures = reworded();
  const [{ rule, evidence }, ...others] = recurring(failures);
  expect([evidence.length, others]).toEqual([2, []]);
  const fires = ({ line }) => rule.triggers.errorPatterns.some((pattern) => new RegExp(pattern).test(line));
  expect(failures.every(fires)).toBe(true);
});

test("a failure that is unlikely to be a mistake by itself joins a likely one, but not another like itself", () => {
  const [first, second] = reworded();
  const unlikely = (one) => ({ ...one, avoidable: 0.3 });
  expect(recurring([first, unlikely(second)])).toHaveLength(1);
  expect(recurring([first, second].map(unlikely))).toEqual([]);
});

test("other errors of one command stay apart", () => {
  expect(recurring([reworded()[0], sure("shipit send web", "shipit: error: your token lacks a scope")])).toEqual([]);
});

test("a flag that one subcommand refuses is not forbidden to another", () => {
  expect(recurring([flag("tool accept", "-p"), flag("tool format", "--test")])).toEqual([]);
});

test("one project's runner is not ordered in another", () => {
  const [first, second] = reworded();
  const mended = sure("shipit send web", first.line, ["devbox run shipit send web"]);
  const both = [mended, { ...second, project: "blog" }];
  expect(recurring([mended, second])).toHaveLength(1);
  expect(recurring(both)).toEqual([]);
});

test("the order of the failures changes nothing", () => {
  const all = [...reworded(), ...reworded(), sure("shipit send", "shipit: error: a target region must be given")];
  const shuffled = fc.shuffledSubarray(all, { minLength: all.length });
  fc.assert(
    fc.property(shuffled, (some) => void expect(recurring(some)).toEqual(recurring(all))),
    { numRuns: 20, seed: 1 },
  );
});

test.each([
  [
    /^Switch to the runtime version/,
    ["mvn verify", "[ERROR] Fatal error compiling: invalid target release: 22"],
    ["java -jar a.jar", "java.lang.UnsupportedClassVersionError: Main is too new"],
  ],
  [
    /^Keep `!` out of inline code/,
    ["jq 'select(.a != 2)' a", "jq: error: syntax error\nselect(.a \\!= 2)"],
    ["node -e 'if (!a) b()'", "[eval]:1\nif (\\!a) b()\nSyntaxError: Invalid or unexpected token"],
  ],
  [
    /^Stop a process by its id/,
    ["pkill -f vite; npm run dev", "", [], { exitCode: 144 }],
    ["pkill -9 -f worker", "stopping", [], { exitCode: 144 }],
  ],
  [
    /^Keep a command on one line/,
    ["git log \\\n| wc", "(eval):1: permission denied:"],
    ["$tool run", "zsh:1: command not found:"],
  ],
  [
    /^Start a command with `cd`/,
    ["cd docs && make", "bash: Zeile 1: cd: docs: Datei oder Verzeichnis nicht gefunden"],
    ["bundle exec rake", "Could not locate Gemfile or .bundle/ directory"],
  ],
])("a universal cause joins its wordings, and advises %s", (advice, ...calls) => {
  const drafts = recurring(calls.map((call) => sure(...call)));
  expect(drafts.map(({ rule }) => rule.solution)).toEqual([expect.stringMatching(advice)]);
});

test.each([
  [
    "FAILURE: Build failed with an exception.\n* What went wrong:\nExecution failed for task ':a'.\n> No signing key\n* Try:",
    "No signing key",
  ],
  ["a.csproj(1,1): warning AB12: Could not read it\na.csproj(1,1): error AB13: Gave up on it", "error AB13"],
  ["一\n二\n三\n四\n五\n六\n错误：请先登录账号", "错误：请先登录账号"],
  ["cat: docs: Is a directory", "Is a directory"],
])("the error of %j is found", (output, part) => {
  expect(failure("tool run", output).line).toContain(part);
});
