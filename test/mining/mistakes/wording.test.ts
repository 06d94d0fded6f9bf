import fc from "fast-check";
import { expect, test } from "vitest";
import { intake } from "../../../src/lessons/intake.ts";
import { draftMistake } from "../../../src/mining/mistakes/mine-mistakes.ts";
import { wordMistake } from "../../../src/mining/mistakes/wording.ts";
import { failure } from "../../signals/failures/failure.ts";

const FAILING_TESTS = "FAILED tests/test_cart.py - RuntimeError: no settings";

test.each([
  [
    "pytest -q",
    "zsh: command not found: pytest",
    ["which pytest", "uv run pytest -q"],
    "Run `pytest` through `uv run`. `uv run pytest -q` worked.",
  ],
  [
    "python tool.py",
    "bash: python: command not found",
    ["python3 tool.py"],
    "Use `python3` instead of `python`. `python3 tool.py` worked.",
  ],
  [
    "docker-compose up",
    "bash: docker-compose: command not found",
    ["docker compose up"],
    "Use `docker compose` instead of `docker-compose`. `docker compose up` worked.",
  ],
  [
    "timeout 60 make check",
    "zsh: command not found: timeout",
    ["make check"],
    "Leave out `timeout`. `make check` worked.",
  ],
  [
    "pip install flask",
    "error: externally-managed-environment",
    ["uv pip install flask"],
    "Run `pip` through `uv`. `uv pip install flask` worked.",
  ],
  [
    "npm run typecheck",
    'npm error Missing script: "typecheck"',
    ["npm run lint", "npm run type-check"],
    "Use `npm run type-check` instead of `npm run typecheck`. `npm run type-check` worked.",
  ],
  [
    "cargo check",
    "error: could not find `Cargo.toml` in `/shop`",
    ["cd /shop/core && cargo check"],
    "Start a command with `cd` to an absolute path, or give it absolute paths. `cargo check` worked in `/shop/core`.",
  ],
  [
    "cat app/[id].ts",
    "zsh: no matches found: app/[id].ts",
    ["cat 'app/[id].ts'"],
    "Quote arguments that hold `*`, `?` or brackets, and use `find` for files that may not exist. `cat 'app/[id].ts'` worked.",
  ],
  [
    "npm test",
    "sh: vitest: command not found",
    ["npm ci", "npm test"],
    "Run `npm ci` before `npm test`. `npm test` worked after that.",
  ],
  [
    "dotnet build",
    "error MSB1011: Specify which project to use",
    ["dotnet build A.sln"],
    "Pass `A.sln` when `dotnet build` fails with `error MSB1011: Specify which project to use`. `dotnet build A.sln` worked.",
  ],
  [
    "cargo fmt",
    "error: it is only accepted on nightly",
    ["cargo +nightly fmt"],
    "Pass `+nightly` when `cargo fmt` fails with `it is only accepted on nightly`. `cargo +nightly fmt` worked.",
  ],
  [
    "cargo test --nocapture",
    "error: unexpected argument '--nocapture' found",
    ["cargo test -- --nocapture"],
    "Give `--nocapture` to `cargo test` after `--`. `cargo test -- --nocapture` worked.",
  ],
  [
    "bundle exec rspec",
    'could not translate host name "db"',
    ["docker compose exec web bundle exec rspec"],
    "Run `bundle` through `docker compose exec web`. `docker compose exec web bundle exec rspec` worked.",
  ],
  [
    "terraform plan",
    "Error: Backend initialization required",
    ["terraform init", "terraform plan"],
    "Run `terraform init` before `terraform plan`. `terraform plan` worked after that.",
  ],
  [
    "rspec",
    "Migrations are pending.",
    ["bin/rails db:migrate", "rspec"],
    "Run `bin/rails db:migrate` before `rspec`. `rspec` worked after that.",
  ],
  [
    "mix test",
    'the dependency is not available, run "mix deps.get"',
    ["mix deps.get", "mix test"],
    "Run `mix deps.get` before `mix test`. `mix test` worked after that.",
  ],
  [
    "shipit send",
    "Error: a region must be given",
    ["export REGION=north && shipit send"],
    "Set `REGION=north` for `shipit send`. `shipit send` worked.",
  ],
  [
    "./pack.sh web",
    "bash: ./pack.sh: cannot execute: required file not found",
    ["bash pack.sh web"],
    "Run `./pack.sh` through `bash`. `bash pack.sh web` worked.",
  ],
  [
    "gh pr view 4 --json merged,state",
    'Unknown JSON field: "merged"',
    ["gh pr view 4 --json mergedAt,state"],
    "Look up the names that `gh pr view` takes, and do not guess one such as `merged`. `gh pr view 4 --json mergedAt,state` worked.",
  ],
  ["pytest", FAILING_TESTS, ["APP_ENV=test pytest"], "Set `APP_ENV=test` for `pytest`. `APP_ENV=test pytest` worked."],
  [
    "cargo test",
    "error[E0432]: unresolved import `shop::db`",
    ["cargo test --features db"],
    "Pass `--features db` when `cargo test` fails with `` error[E0432]: unresolved import `shop::db` ``. `cargo test --features db` worked.",
  ],
  [
    "pytest --cov",
    "pytest: error: unrecognized arguments: --cov",
    ["pytest --help", "pytest"],
    "Do not pass `--cov` to `pytest`. `pytest` worked.",
  ],
])("the fix is what the retry changed: %s", (command, error, next, outcome) => {
  expect(wordMistake([failure(command, error, next)]).solution).toBe(outcome);
});

test.each([
  ["an unchanged rerun", "deploy web", "Error: the target is not ready", ["deploy web"]],
  ["whatever came next", "deploy web", "Error: the target is not ready", ["git status", "deploy list"]],
  ["printing the arguments", "record done", "Error: the log must be open", ["echo done"]],
  ["another job on the same file", "bun send.ts", "Error: the tag must be set", ["bunx biome check send.ts"]],
  ["installing the program", "pytest", "zsh: command not found: pytest", ["pip install pytest"]],
  ["hiding the error", "tar --fast a", "tar: unknown option --fast", ["tar --fast a -v || true"]],
  ["an output that was not read", "pytest", FAILING_TESTS, [{ text: "APP_ENV=test pytest | tail", error: undefined }]],
  ["skipping a safeguard", "git push", "error: the policy check did not pass", ["git push --no-verify"]],
  ["a pass after an edit", "pytest", FAILING_TESTS, ["EDIT", "APP_ENV=test pytest"]],
  ["a failure behind a pipe", "pytest", FAILING_TESTS, [{ text: "APP_ENV=test pytest | tail", error: "1 failed" }]],
  ["running fewer tests", "pytest", FAILING_TESTS, ["pytest -k other", "pytest tests/test_user.py"]],
])("%s is no fix", (_, command, error, next) => {
  expect(failure(command, error, next).fix).toBeNull();
});

test("whatever a command and its error hold, the draft passes intake", () => {
  const pieces = [
    "https://example.com/a",
    "<your name>",
    "{{x}}",
    "`",
    "(a+)+",
    "/home/dev/x",
    "token=[redacted]",
    "\x1b[31m",
    "😀",
    "when",
    "--flag",
    "a".repeat(90),
    "$&",
    "'",
  ];
  const text = fc.array(fc.constantFrom(...pieces), { maxLength: 8 }).map((words) => words.join(" "));
  const errors = ["Error: it is not allowed", "unknown flag: --flag", "zsh: command not found: tool"];
  fc.assert(
    fc.property(text, text, text, fc.constantFrom(...errors), (args, detail, added, error) => {
      const failures = [failure(`tool ${args}`, `${error} ${detail}`, [`A=1 tool ${args} ${added}`])];
      const [draft] = draftMistake({ signature: "", failures, chance: 1 }).drafts;
      fc.pre(!!draft?.rule.solution);
      expect(intake(draft.rule, { mined: true }).reasons).toBeUndefined();
    }),
    { numRuns: 200 },
  );
});

test("a long command keeps each flag with its value, and shows where it was cut", () => {
  const long =
    "az group create --name orchard --subscription 'Orchard production' --tags team=web stage=live owner=ops";
  const missing = "ERROR: the following arguments are required: --location";
  expect(wordMistake([failure(long, missing, [`${long} --location westeurope`])]).solution).toContain(
    "`az group create --name orchard --subscription 'Orchard production' … --location westeurope` worked",
  );
  const heredoc = failure("git commit --fast -m \"$(cat <<'EOF'\nAdd a cart\nEOF\n)\"", "error: unknown option `fast'");
  expect(wordMistake([heredoc]).problem).toContain("<<'EOF'…` fails");
});

test("a value that each fix chose for itself is left open", () => {
  const noted = (note) => failure("ticket close 4", "Error: a note is required", [`ticket close 4 --note ${note}`]);
  expect(wordMistake([noted("done"), noted("copy")]).solution).toMatch(/^Pass `--note …` when/);
  expect(wordMistake([noted("done"), noted("done")]).solution).toMatch(/^Pass `--note done` when/);
});

test("a program is not listed beside its own subcommand", () => {
  const mended = (command) => failure(command, "Error: a region must be given", [`REGION=north ${command}`]);
  expect(wordMistake([mended("shipit sendAll"), mended("shipit send")]).solution).toMatch(/for `shipit`\./);
});

test("with no fix seen and none known, nothing is advised", () => {
  expect(wordMistake([failure("deploy web", "Error: the target is locked")])).toMatchObject({
    summary: "`deploy web` fails with `the target is locked`",
    solution: "",
  });
});
