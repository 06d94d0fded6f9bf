import { expect, test } from "vitest";
import { chanceOf, MIN_AVOIDABLE } from "../../../src/mining/mistakes/judge.ts";
import { failuresOf } from "../../../src/signals/failures/failures-of.ts";
import { call, failure } from "./failure.ts";

/** What is made of it once it recurs. */
const verdictOf = (one) =>
  chanceOf([one, { ...one, family: "another" }]) >= MIN_AVOIDABLE
    ? "avoidable"
    : one.outage
      ? "not the agent's fault"
      : "honest failure";

test.each([
  ["pytest --cov=shop", "ERROR: usage: pytest [options]\npytest: error: unrecognized arguments: --cov=shop", "--cov"],
  ["black --colour .", "Usage: black [OPTIONS] SRC ...\nError: No such option: --colour", "--colour"],
  ["cargo test --nocapture", "error: unexpected argument '--nocapture' found", "--nocapture"],
  ["./gradlew build --silent", "Unknown command-line option '--silent'.", "--silent"],
  ["mvn test --fast", "Unable to parse command line options: Unrecognized option: --fast", "--fast"],
  ["bundle exec rspec --quick", "invalid option: --quick", "--quick"],
  ["go vet -strict ./...", "flag provided but not defined: -strict", "-strict"],
  ["git log --short", "error: unknown option `short'", "--short"],
  ["grep -rP 'a+' .", "grep: invalid option -- P", "-P"],
  ["ls -la", "Get-ChildItem: A parameter cannot be found that matches parameter name 'la'.", "-la"],
  ["php artisan test --fast", 'The "--fast" option does not exist.', "--fast"],
  ["npx jest --quick", 'Unrecognized CLI Parameter:\nUnrecognized option "quick".', "--quick"],
])("each argument parser's refusal names the flag: %s", (command, error, subject) => {
  expect(failure(command, error)).toMatchObject({ cause: "unknown flag", subject });
});

test.each([
  ["python app.py", "/bin/sh: 1: python: not found", "missing program"],
  ["rake test", "'rake' is not recognized as an internal or external command,", "missing program"],
  ["npm run lint", "sh: eslint: command not found", "missing dependency"],
  ["pip install flask", "error: externally-managed-environment", null],
  ["rspec", "You have already activated rack 3.0.0, but your Gemfile requires rack 2.2.8.", null],
  ["./gradlew test", "FAILURE: Build failed\nUnsupported class file major version 65", "runtime version"],
  ["mvn -pl api test", "[ERROR] Could not resolve dependencies for project a:api:jar:1-SNAPSHOT", null],
  ["cargo build", "error: could not find `Cargo.toml` in `/shop` or any parent directory", "wrong folder"],
  ["cd api && make", "bash: line 1: cd: api: No such file or directory", "wrong folder"],
  ["git add app/[id]/page.tsx", "zsh: no matches found: app/[id]/page.tsx", "glob"],
  [
    "dotnet build && dotnet test",
    "The token '&&' is not a valid statement separator in this version.",
    "bash in PowerShell",
  ],
  ["python report.py", "UnicodeEncodeError: 'charmap' codec can't encode character", "text encoding"],
  ["sed -i 's/a/b/' main.c", 'sed: 1: "main.c": invalid command code m', null],
  ["psql -c 'select mail from users'", 'ERROR:  column "mail" does not exist', "guessed schema"],
  [
    "git diff main",
    "fatal: ambiguous argument 'main': unknown revision or path not in the working tree.",
    "main branch",
  ],
  ["git commit -m 'Stuff'", "✖   type may not be empty [type-empty]", "hook rule"],
  ["bin/migrate", "DATABASE_URL is not set", "unset variable"],
  ["python app.py", "bash: python: orden no encontrada", "missing program"],
  ["python app.py", "bash: python：未找到命令", "missing program"],
  ["bin/rails test", "/usr/lib/rubygems.rb:283:in `find': Could not find 'bundler' (2.5.3)", null],
  ["ruby test/a.rb", "test/a.rb:1:in 'require': cannot load such file -- test_helper (LoadError)", "missing module"],
  ["bundle exec rspec", "Migrations are pending.\n0 examples, 0 failures, 1 error", null],
  ["python shop/a.py", "ImportError: attempted relative import with no known parent package", null],
  ["gh pr view 4 --json state,size", 'Unknown JSON field: "size"', "unknown value"],
  ["cat app/(shop)/page.tsx", "bash: line 1: syntax error near unexpected token `('", "parentheses in a path"],
  ["cat routes/cart.$id.tsx", "cat: routes/cart..tsx: No such file or directory", "dollar in a path"],
  ["cp a.txt b.txt", "cp: overwrite 'b.txt'?", "protected file"],
  ["git status", "fatal: Unable to read current working directory: No such file or directory", "deleted folder"],
  ["rg 'total(' src", "rg: regex parse error:\nerror: unclosed group", "regex syntax"],
  ["npx vitest run web/cart", "No test files found, exiting with code 1", "nothing selected"],
  ["git pull --rebase", "error: cannot pull with rebase: You have unstaged changes.", "uncommitted changes"],
  ["git pull", "fatal: Need to specify how to reconcile divergent branches.", "divergent branches"],
  ["node a.js", "ReferenceError: require is not defined in ES module scope", "module system"],
  ["pnpm test", "ERROR This project is configured to use yarn", "package manager"],
  ["dotnet build", 'a.targets(5,5): error MSB3027: Could not copy "a.dll"', null],
])("a failure is judged avoidable, and gets its cause if that is universal: %s", (command, error, cause) => {
  const found = failure(command, error);
  expect([found.cause, verdictOf(found)]).toEqual([cause, "avoidable"]);
});

test.each([
  ["pytest", "FAILED tests/test_cli.py::test_flag - AssertionError: unknown option: --fast", "honest failure"],
  ["cargo build", "error[E0308]: mismatched types\nerror: could not compile `shop`", "honest failure"],
  ["mvn test", "[ERROR] Tests run: 4, Failures: 1\n[INFO] BUILD FAILURE", "honest failure"],
  ["bundle exec rubocop", "app/a.rb:3:1: C: Style/Documentation: Missing\n1 offense detected", "honest failure"],
  ["dotnet test", "Error Message:\nAssert.Equal() Failure\nFailed!  - Failed: 1, Passed: 3", "honest failure"],
  ["dotnet run", "Unhandled exception. System.NullReferenceException: Object reference not set", "honest failure"],
  ["java Shop.java", 'Exception in thread "main" java.lang.NullPointerException: Cannot invoke', "honest failure"],
  ["ruby shop.rb", "shop.rb:3:in `<main>': undefined method `total' for nil (NoMethodError)", "honest failure"],
  ["grep -rn needle src", "", "honest failure"],
  ["cat docs/guess.md", "cat: docs/guess.md: No such file or directory", "honest failure"],
  ["rg -n oops . && false", 'src/a.go:12:\treturn errors.New("externally-managed-environment")', "honest failure"],
  ["gh pr view", 'no pull requests found for branch "main"', "honest failure"],
  ["git fetch", "ssh: Could not resolve hostname example.com", "not the agent's fault"],
  ["npm install", "npm error network ETIMEDOUT", "not the agent's fault"],
])("tests, probes and outages are no mistakes: %s", (command, error, reason) => {
  expect(verdictOf(failure(command, error))).toBe(reason);
});

test("a refusal is the sandbox's only where there is one", () => {
  const causeOf = (next, fields) =>
    failure("npm test", "Error: listen EPERM: operation not permitted", next, fields).cause;
  expect(causeOf([], { agent: "codex" })).toBe("sandbox port");
  expect(causeOf([{ text: "npm test", via: "escalated" }])).toBe("sandbox port");
  expect(causeOf([])).toBeNull();
  expect(causeOf([], { agent: "codex", via: "escalated" })).toBeNull();
});

test("a missing file is the wrong folder once the shell has moved", () => {
  const missing = "cat: api/a.py: No such file or directory";
  expect(failure("cat api/a.py", missing, [], { cwd: "/shop/api" }).cause).toBe("wrong folder");
});

test("an agent's own tools explain their errors, and teach nothing", () => {
  const edit = call("EDIT", { outcome: "failed", error: "File has not been read yet." });
  expect(failuresOf([edit], { agent: "claude-code" })).toEqual([]);
});

test("a variable that the line sets is meant to be expanded in a path", () => {
  const missing = "cat: routes/.tsx: No such file or directory";
  expect(failure("for id in a b; do cat routes/$id.tsx; done", missing).cause).toBe("missing path");
});

test.each([
  ["rm -rf out && shipit pack", "shipit pack"],
  ["git add . && git cherry-pick --continue", "git cherry-pick"],
])("an error that names no program is put down to the one that does the work: %s", (line, head) => {
  expect(failure(line, "error: the message must not be empty").command.head).toBe(head);
});

test("a server's banner is not an error", () => {
  const lineOf = (output, exitCode) =>
    failure("npm run dev", output, ["npm run dev -- --port 4000"], { exitCode }).line;
  expect(lineOf("> vite\nVITE v5.2.0  ready in 310 ms\nNetwork: use --host to expose", 1)).toBe("");
  expect(lineOf("Port 3000 is not free, trying another one", 143)).toBe("");
  expect(lineOf("Server listening on port 3000\nError: the key is not set", 1)).toBe("Error: the key is not set");
});

test("the costs of several tries add up to the way to their fix, without the wait for the person", () => {
  const at = (minute) => ({ time: minute * 60_000 });
  const failed = (minute) =>
    call("helm list --wide", { ...at(minute), outcome: "failed", error: "unknown flag: --wide" });
  const usage = (minute) => ({ ...at(minute), id: "usage", kind: "usage", inputTokens: 100, outputTokens: 20 });
  const prompt = { ...at(60), id: "prompt", kind: "prompt" };
  const moments = [
    failed(0),
    usage(1),
    failed(1),
    usage(2),
    call("ls", at(2)),
    prompt,
    call("helm list", at(61)),
    usage(70),
  ];
  expect(failuresOf(moments, { agent: "claude-code" }).map(({ cost }) => cost)).toEqual([
    { calls: 1, minutes: 1, tokens: 120 },
    { calls: 2, minutes: 2, tokens: 120 },
  ]);
});

test("an error in an unknown language is avoidable if a changed command mended it", () => {
  expect(verdictOf(failure("deploy staging", "Die Umgebung ist gesperrt", ["deploy staging --wait"]))).toBe(
    "avoidable",
  );
});

test("a formatter's check that finds something is doing its job", () => {
  const found = "Checking formatting...\n[warn] src/a.ts\n[warn] Code style issues found in the above file.";
  const checked = failure("npx prettier --check src", found, ["npx prettier --write src"]);
  expect([checked.fix, verdictOf(checked)]).toEqual([null, "honest failure"]);
});

test("a glob that only asks whether files exist is no quoting mistake", () => {
  const causeOf = (command, glob) => failure(command, `zsh: no matches found: ${glob}`).cause;
  expect([causeOf("ls *.log", "*.log"), causeOf("find . -name *.log", "*.log")]).toEqual([null, "glob"]);
});

test.each([
  ["shop/a.py:3:80: E501 Line too long (99 > 79)\n- hook id: ruff", "hook rule", "E501"],
  ["src/a.ts\n  4:9  error  Unexpected console statement  no-console\n1 problem", "hook rule", "no-console"],
  ["a.go:4:9: Error return value is not checked (errcheck)", "hook rule", "errcheck"],
  ["black....Failed\n- hook id: black\n- files were modified by this hook", "git hook", "black"],
  ["1 failed, 3 passed\npre-commit script failed", null, ""],
])("a stopped commit is put down to the rule or hook that stopped it: %s", (output, cause, subject) => {
  expect(failure("git add . && git commit -m Cart", output)).toMatchObject({ cause, subject });
});
