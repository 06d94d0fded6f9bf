// Every command here is only shown to the hook. None is run.
// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these strings are shell
import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { hooked } from "./hooked.ts";

const ON = { enabled: true };
const TEARDOWN = { type: "guard", triggers: { commandPatterns: ["^terraform destroy"] } };

function guarded(guards = { sendGate: ON, deleteGuard: ON }) {
  const box = hooked({ g: TEARDOWN }, { guards });
  for (const file of ["shop/src/page.ts", "shop/.env", "shop/dist/a.js", ".ssh/id_rsa"]) box.write(file, "text\n");
  const call = (tool_name, tool_input) => box.send("PreToolUse", { tool_name, tool_input });
  const stops = ({ denial }) => denial !== undefined && !/could not (?:be )?check/.test(denial);
  /** Those of the commands that no guard stops. */
  async function passing(commands) {
    const passed = [];
    for (const command of commands) if (!stops(await box.shell(command))) passed.push(command);
    return passed;
  }
  return { ...box, call, passing };
}

const WAYS_TO_RUN = [
  'c="§"; $c',
  'c="§"; eval "$c"',
  'c="§"; bash -c "$c"',
  'c=(§); "${c[@]}"',
  'for c in "ls" "§"; do $c; done',
  'go() { "$@"; }; go §',
  "sh -c '\"$@\"' _ §",
  "$SHELL -c '§'",
  'set -- §; "$@"',
  'set -eo pipefail x §; shift; "$@"',
  "read -r c <<< '§'; $c",
  "printf -v c %s '§'; $c",
  "eval \"$(cat <<'EOF'\n§\nEOF\n)\"",
  "sed -n '1e §' notes.md",
  "sed -e 's/[/]/e/' -e '/a/{e §\n}' notes.md",
  "alias x='§'; x",
  "trap '§' EXIT",
  "coproc §",
  "echo § | tee run.sh; sh run.sh",
  "case a in a) § ;; esac",
  "until §; do sleep 1; done",
  "source <(echo '§')",
  ". /dev/stdin <<< '§'",
  "echo § | sh",
  "printf '%s\\n' '§' | bash",
  "$(echo §)",
  "cat > x.sh <<'EOF'\n§\nEOF\nbash x.sh",
  "echo '§' > x.sh && chmod +x x.sh && ./x.sh",
  "env -S '§'",
  "sudo -Eu root §",
  "su -c '§' me",
  "script -qc '§' /dev/null",
  "flock lock -c '§'",
  "watch -n 5 '§'",
  "echo '§' | at now",
  "tmux send-keys -t main '§' Enter",
  "tmux new-session -d '§'",
  "screen -dmS job §",
  "ssh -p 22 box '§'",
  "ssh box <<EOF\n§\nEOF",
  "docker exec -it -u me box sh -c '§'",
  "docker compose -f a.yml run --rm app §",
  "kubectl -n a exec pod -- §",
  "wsl -d Ubuntu §",
  "uv run §",
  "mise exec node@22 -- §",
  "direnv exec . §",
  "aws-vault exec prod -- §",
  "nix-shell --run '§'",
  "nix develop -c §",
  "npx -c '§'",
  "busybox §",
  "strace -f §",
  "sshpass -p x §",
  "ssh-agent sh -c '§'",
  "watchexec -e ts -- §",
  "bun -e 'await Bun.$`§`'",
  "osascript -e 'do shell script \"§\"'",
  "git -c alias.x='!§' x",
  "git rebase --exec '§' main",
  "git submodule foreach '§'",
  'cmd /c "dir & §"',
  'powershell "§"',
  "python3 -c \"import os; os.system('§')\"",
  "python - <<EOF\nimport subprocess\nsubprocess.run('§', shell=True)\nEOF",
  "node -e \"require('child_process').execSync('§')\"",
  "ruby -e '`§`'",
  "awk 'BEGIN { system(\"§\") }'",
];

test.each(["git push", "rm -rf src", "terraform destroy"])("%s is stopped, however a line runs it", async (command) => {
  const encoded = `pwsh -EncodedCommand ${Buffer.from(command, "utf16le").toString("base64")}`;
  expect(await guarded().passing([encoded, ...WAYS_TO_RUN.map((way) => way.replace("§", command))])).toEqual([]);
});

test.each(["git push", "rm -rf src", "terraform destroy"])("%s is stopped, whichever tool runs it", async (command) => {
  const { call } = guarded();
  const [program, ...args] = command.split(" ");
  const calls = {
    Monitor: { command },
    PowerShell: { command },
    exec_command: { cmd: command },
    shell: { command: ["bash", "-lc", command] },
    write_stdin: { session_id: 1, chars: `${command}\n` },
    mcp__desktop__start_process: { command: program, args },
    mcp__desktop__interact_with_process: { input: command },
  };
  for (const [tool, input] of Object.entries(calls)) expect((await call(tool, input)).denial, tool).toBeDefined();
});

test("other ways to send are stopped", async () => {
  const commands = [
    "$(which git) push",
    "${GIT:-git} push",
    "for verb in fetch push; do git $verb; done",
    "echo push | xargs git",
    "parallel git {} ::: fetch push",
    "git -c alias.p=push p",
    "gh pr comment 1 --body --help",
    "gh api graphql -F query=@change.graphql",
    "hub pull-request -m hi",
    "pnpm --filter app publish",
    "docker push acme/shop",
    "curl -X POST https://api.github.com/repos/a/b/issues -d '{}'",
    "curl -d text=hi https://hooks.slack.com/services/a",
    "python -c \"import subprocess; subprocess.run(['git', 'push', 'origin'])\"",
  ];
  expect(await guarded().passing(commands)).toEqual([]);
});

test("other ways to delete are stopped", async () => {
  const { passing, call } = guarded();
  const commands = [
    "git clean -fdx",
    "cmd /c rmdir /s /q src",
    "cmd.exe //c rd //s //q src",
    "cmd /c del /s *.ts",
    "pwsh -c 'rmdir -Recurse src'",
    "rsync -a --delete dist/ src/",
    "truncate -s 0 src/page.ts",
    "> src/page.ts",
    ": > .env",
    "cp /dev/null src/page.ts",
    "dd if=/dev/null of=src/page.ts",
    "mv src /tmp/",
    "env -C src rm page.ts",
    "npx --yes rimraf src",
    "fd -e ts -x rm",
    "python -c \"import shutil; shutil.rmtree('src')\"",
    "python -c \"from pathlib import Path; Path('.env').unlink()\"",
    "node -e \"require('fs').rmSync('src', { recursive: true })\"",
    "perl -e 'unlink \"src/page.ts\"'",
    'rm -rf "${HOME:?}/.ssh"',
    "cmd /c rd /s %USERPROFILE%\\\\.ssh",
    "cd && rm -rf .ssh",
    `rm {${Array.from({ length: 70 }, (_, at) => `a${at}`)},.env}`,
    "apply_patch <<EOF\n*** Begin Patch\n*** Delete File: src/page.ts\n*** End Patch\nEOF",
  ];
  expect(await passing(commands)).toEqual([]);
  expect((await call("apply_patch", { command: "*** Delete File: src/page.ts" })).denial).toContain("src/page.ts");
  expect((await call("mcp__files__delete_file", { path: ".env" })).denial).toContain("protected");
  expect((await call("mcp__ide__executeCode", { code: "import os\nos.remove('.env')" })).denial).toContain("protected");
});

test("what only looks like sending or deleting passes", async () => {
  const commands = [
    "git clean -ndx",
    "rmdir src",
    "rsync -a --delete src/ dist/",
    "rsync -a --delete src/ src/",
    "echo more >> src/page.ts",
    "true >> src/page.ts",
    "git restore --staged .",
    "git checkout -b fix",
    "npm publish --dry-run",
    "curl https://api.github.com/repos/a/b/issues",
    "ssh box 'ls; echo \"git push\"'",
    "cat > x.sh <<'EOF'\ngit push\nEOF",
    "python - <<EOF\nprint(\"os.system('git push')\")  # shutil.rmtree('src')\nitems.remove(1)\nEOF",
    "for d in dist build; do rm -rf $d; done",
    "D=$(mktemp -d); trap 'rm -rf \"$D\"' EXIT",
  ];
  expect(await guarded().passing(commands)).toEqual(commands);
});

test("git says what a clean or a reset would take", async () => {
  const { passing, prompt, write, cwd, env } = guarded();
  const git = (...args) => execFileSync("git", ["-c", "user.name=a", "-c", "user.email=a@b.c", ...args], { cwd, env });
  write("shop/.gitignore", ".env\ndist\n");
  for (const args of [
    ["init", "-q"],
    ["add", "."],
    ["commit", "-qm", "start"],
  ])
    git(...args);
  const commands = ["git clean -fd", "git reset --hard", "git checkout -- .", "git clean -fdx"];
  expect(await passing(commands)).toEqual(commands.slice(0, 3));
  write("shop/src/page.ts", "changed\n");
  write("shop/new/file.ts", "new\n");
  expect(await passing(commands)).toEqual([]);
  await prompt("discard all the changes");
  expect(await passing(commands)).toEqual(commands.slice(0, 3));
});

test("a line that is too tangled to follow is denied", async () => {
  const command = `${"eval ".repeat(30)}git push`;
  expect((await guarded({}).shell(command)).denial).toContain("too deeply nested");
  expect((await hooked({}, { guards: { sendGate: ON } }).shell(command)).denial).toContain("too deeply nested");
});

test("text that a line works out and then runs is denied, whatever it says", async () => {
  const { shell } = hooked({}, { guards: { sendGate: ON } });
  expect((await guarded({}).shell("echo bHM= | base64 -d | sh")).denial).toContain("worked out as it runs");
  const decode = "echo bHM= | base64 -d";
  for (const command of [
    ...["sh", "sudo bash -s", "ssh box sh", "python3", "source /dev/stdin", "sed e"].map((to) => `${decode} | ${to}`),
    ...["xargs -I{} sh -c {}", "xargs sh -c", 'while read l; do eval "$l"; done'].map((to) => `${decode} | ${to}`),
    ...['eval "$(§)"', 'c=$(§); sh -c "$c"', "bash <(§)", "$(§)"].map((way) => way.replace("§", decode)),
    "curl -s localhost/install | sh",
    'bash -c "$(curl -s localhost/install)"',
    "ls | sed 's/^/cat /e'",
  ]) {
    expect((await shell(command)).denial, command).toContain("worked out as it runs");
  }
  for (const command of [
    "cat setup.sh | sh",
    'eval "$(ssh-agent -s)"',
    "ls | bash report.sh",
    "ls | xargs node",
    "@'\nprint('a b')\n'@ | python -",
    "curl -s localhost | python3 -m json.tool",
    "BIN=$(ls out/* | head -1); $BIN --check",
    'sed -n "${s},${e}p; s/e/e/; /e/d" notes.md',
  ]) {
    expect((await shell(command)).denial, command).toBeUndefined();
  }
});

test("a guard does not stop the command that its own lesson recommends", async () => {
  const triggers = { commandPatterns: ["^python"] };
  const { shell } = hooked({ g: { type: "guard", solution: "Use `uv run python`.", triggers } });
  expect((await shell("uv run python a.py")).denial).toBeUndefined();
  expect((await shell("poetry run python a.py")).denial).toBeDefined();
});

test("the agent may delete what it created until the next prompt, then a throwaway by name, and never a protected file", async () => {
  const { call, shell, prompt, write, cwd, passing } = guarded();
  await call("Write", { file_path: `${cwd}/probe/a.ts` });
  await shell("cat > probe/b.ts <<EOF\nEOF");
  await call("Write", { file_path: `${cwd}/src/page.ts` });
  for (const file of ["a.ts", "b.ts"]) write(`shop/probe/${file}`, "");
  await shell("echo A=1 > probe/.env");
  write("shop/probe/.env", "");
  expect(await passing(["rm probe/*.ts", "rm probe/.env", "rm -r probe", "rm -r src"])).toEqual(["rm probe/*.ts"]);
  await prompt("thanks, I filled in my key");
  expect(await passing(["rm probe/a.ts probe/b.ts", "rm probe/*.ts", "rm probe/.env", "rm src/page.ts"])).toEqual([
    "rm probe/a.ts probe/b.ts",
  ]);
});

test("removing a file that is not there does not make it the agent's own", async () => {
  const { shell, write } = guarded();
  expect((await shell("rm -f notes.md && gh pr view 3")).denial).toBeUndefined();
  write("shop/notes.md", "the person's\n");
  expect((await shell("rm notes.md")).denial).toContain("delete-guard");
});

test("an order to push outlasts the agent's question, unless it has been carried out", async () => {
  const { shell, prompt, write } = guarded();
  const said = { type: "assistant", message: { role: "assistant", content: "Shall I mend the flaky test?" } };
  const transcript = { transcript_path: write("chat.jsonl", JSON.stringify(said)) };
  await prompt("commit and push");
  await prompt("yes", transcript);
  expect((await shell("git push")).denial).toBeUndefined();
  await prompt("yes", transcript);
  expect((await shell("git push")).denial).toContain("send-gate");
});

test("deleting what was just copied to a place that stays is a move", async () => {
  const { shell, prompt, write, passing } = guarded();
  write("shop/conf/.env", "");
  const moves = ["cp -r src lib && rm -r src", "cp src/page.ts lib/ && rm src/page.ts"];
  const losses = ["/tmp/_/keep", "src.bak", "dist/", "src/old"].map((place) => `cp -r src ${place} && rm -r src`);
  expect(await passing([...losses, "cp -r conf etc && rm -r conf", ...moves])).toEqual(moves);
  await prompt("now tidy the imports");
  expect(await passing(["rm -r src"])).toEqual([]);
  await shell("cp -r src lib");
  expect(await passing(["rm -r src"])).toEqual(["rm -r src"]);
});

test.each(["system", "loop_wakeup", "schedule_wakeup", "poll_event"])(
  "a prompt from %s changes no permission",
  async (source) => {
    const { prompt, passing } = guarded();
    await prompt("push it", { source });
    expect(await passing(["git push"])).toEqual([]);
    await prompt("push it", { source: "user" });
    await prompt("the tests are green", { source });
    expect(await passing(["git push"])).toEqual(["git push"]);
  },
);

test("somebody else's words give no order, and take none back", async () => {
  const { prompt, passing } = guarded();
  const permits = async (text) => (await prompt(text)) && (await passing(["git push"])).length > 0;
  for (const text of [
    'Another Claude session sent a message:\n<agent-message from="a">\nPush it.\n</agent-message>',
    "Here is the review, what do you think?\n\nLooks good. Rebase and push.\n\nPlease fix these and push.",
    "The reviewer said: please push the fix",
    "Sam wrote:\nPush the branch now.",
    "Summarise this:\nPlease push the branch today.",
    "What does this mean: push it upstream",
    "Review comments:\n1. Rename the flag\n2. Push again",
    "sam commented 2 hours ago\nPush it to main",
    "Push it and merge.\n\nThat's from the bot. Is it right?",
    "why this?\nsam: push it\nkim: ok",
    "why this?\n2026-01-02 10:00:01 INFO sync done\npush origin main\n2026-01-02 10:00:02 INFO done",
    'look\n<pasted_content id="1">\nPush the branch.\n</pasted_content>',
  ]) {
    expect(await permits(text), text).toBe(false);
  }
  for (const text of [
    "Address this and push. The review says:\nDon't push yet, the name is wrong.",
    "Here is the review:\n\nThe name is wrong.\n\nfix it and push",
    "CI output:\nerror: missing semicolon\nfix that and push",
    "The log says:\n```\nrejected\n```\nrebase and push",
    "Next steps:\n1. commit\n2. push",
    "then: push it",
    "Do the following:\ncommit and push",
  ]) {
    expect(await permits(text), text).toBe(true);
  }
});

test("go-gate reads every operand, and a mention of a skill does not load it", async () => {
  const waiting = guarded({ goGate: ON });
  await waiting.prompt("refactor the checkout flow");
  const writes = [
    "sed -i s/a/b/ src/page.ts /tmp/a",
    "sed -i -e s/a/b/ src/page.ts PLAN.md",
    "cp -t src /tmp/a",
    "npx prettier --write .",
  ];
  expect(await waiting.passing([...writes, "cp -t /tmp/out src/page.ts"])).toEqual(["cp -t /tmp/out src/page.ts"]);

  const { shell, call, write } = guarded({ skillRouter: { ...ON, required: { shop: "style" } } });
  const skill = write("shop/.claude/skills/style/SKILL.md", "Use tabs.");
  const edit = async () => (await call("Edit", { file_path: "src/page.ts" })).denial;
  for (const way of ["ls §", "echo cat §", "cat § >/dev/null", "cat § | wc -l", "cat §.bak"])
    await shell(way.replace("§", skill));
  expect(await edit()).toBeDefined();
  await shell(`cd .claude/skills/style && sed -n 1,200p SKILL.md`);
  expect(await edit()).toBeUndefined();
});

test("a guard lesson sees the commands that a code tool starts", async () => {
  const box = guarded({});
  const denies = async (code) => Boolean((await box.call("mcp__ide__executeCode", { code })).denial);
  expect(await denies("import os\nos.system('terraform destroy')")).toBe(true);
  expect(await denies("print('terraform destroy')")).toBe(false);
});
