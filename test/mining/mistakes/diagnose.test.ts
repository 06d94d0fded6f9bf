import { expect, test } from "vitest";
import { diagnosed } from "./failure.ts";

const causeOf = (diagnosis) => diagnosis.cause?.name ?? diagnosis;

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
  expect(diagnosed(command, error)).toMatchObject({ cause: { name: "unknown flag" }, subject });
});

test.each([
  ["python app.py", "/bin/sh: 1: python: not found", "not on the PATH"],
  ["rake test", "'rake' is not recognized as an internal or external command,", "not on the PATH"],
  ["npm run lint", "sh: eslint: command not found", "dependencies not installed"],
  ["pip install flask", "error: externally-managed-environment", "system Python"],
  ["rspec", "You have already activated rack 3.0.0, but your Gemfile requires rack 2.2.8.", "Ruby bundle"],
  ["./gradlew test", "FAILURE: Build failed\nUnsupported class file major version 65", "runtime version"],
  ["mvn -pl api test", "[ERROR] Could not resolve dependencies for project a:api:jar:1-SNAPSHOT", "sibling module"],
  ["cargo build", "error: could not find `Cargo.toml` in `/shop` or any parent directory", "wrong folder"],
  ["cd api && make", "bash: line 1: cd: api: No such file or directory", "wrong folder"],
  ["git add app/[id]/page.tsx", "zsh: no matches found: app/[id]/page.tsx", "glob characters"],
  ["cat routes/$slug.tsx", "cat: routes/.tsx: No such file or directory", "dollar in a path"],
  [
    "dotnet build && dotnet test",
    "The token '&&' is not a valid statement separator in this version.",
    "bash in PowerShell",
  ],
  ["python report.py", "UnicodeEncodeError: 'charmap' codec can't encode character", "console encoding"],
  ["sed -i 's/a/b/' main.c", 'sed: 1: "main.c": invalid command code m', "BSD sed"],
  ["psql -c 'select mail from users'", 'ERROR:  column "mail" does not exist', "guessed schema"],
  [
    "git diff main",
    "fatal: ambiguous argument 'main': unknown revision or path not in the working tree.",
    "default branch",
  ],
  ["git commit -m 'Stuff'", "✖   type may not be empty [type-empty]", "commit message"],
  ["bin/migrate", "DATABASE_URL is not set", "unset variable"],
  ["python app.py", "bash: python: orden no encontrada", "not on the PATH"],
  ["python app.py", "bash: python：未找到命令", "not on the PATH"],
  ["bin/rails test", "/usr/lib/rubygems.rb:283:in `find': Could not find 'bundler' (2.5.3)", "runtime version"],
  ["ruby test/a.rb", "test/a.rb:1:in 'require': cannot load such file -- test_helper (LoadError)", "Ruby bundle"],
  ["bundle exec rspec", "Migrations are pending.\n0 examples, 0 failures, 1 error", "pending migrations"],
  ["python shop/a.py", "ImportError: attempted relative import with no known parent package", "module run as a file"],
  ["dotnet build", 'a.targets(5,5): error MSB3027: Could not copy "a.dll"', "locked output"],
  ["deploy staging", "Die Umgebung ist gesperrt", "error"],
])("an avoidable failure gets its cause: %s", (command, error, cause) => {
  expect(causeOf(diagnosed(command, error))).toBe(cause);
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
  expect(diagnosed(command, error)).toBe(reason);
});

test("a refusal is the sandbox's only where there is one", () => {
  const error = "Error: listen EPERM: operation not permitted 127.0.0.1";
  expect(causeOf(diagnosed("npm test", error, [], { agent: "codex" }))).toBe("sandbox: port");
  expect(causeOf(diagnosed("npm test", error, [{ text: "npm test", escalated: true }]))).toBe("sandbox: port");
  expect(causeOf(diagnosed("npm test", error))).not.toMatch(/sandbox/);
  expect(causeOf(diagnosed("npm test", error, [], { agent: "codex", escalated: true }))).not.toMatch(/sandbox/);
});

test("a missing file is the wrong folder once the shell has moved", () => {
  expect(causeOf(diagnosed("cat api/a.py", "cat: api/a.py: No such file or directory", [], { cwd: "/shop/api" }))).toBe(
    "wrong folder",
  );
});

test("an agent's own tools explain their errors, and teach nothing", () => {
  expect(diagnosed("{}", "File has not been read yet.", [], { tool: "edit", name: "Edit" })).toBe("task-specific");
});
