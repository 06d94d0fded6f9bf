import { expect, test } from "vitest";
import { deleteGuard } from "../../../src/policy/guards/delete-guard.ts";
import { guardsWatching } from "../../../src/policy/guards/names.ts";
import { readPrompt } from "../../../src/policy/guards/read-prompt.ts";
import { factsWith, settingsWith, shell } from "./facts.ts";

const ages = {
  "/home/dev/app/src/new.ts": 1,
  "/home/dev/app/src/old.js": 30,
  "/home/dev/app/src/[id]/page.ts": 1,
  "/home/dev/app/old/a.ts": 8,
  "/home/dev/app/config/.env": 300,
  "/home/dev/app/dist/a.js": 0,
  "/tmp/a": 0,
};

function judge(command, { settings = {}, prompt = "fix the header", ...known } = {}) {
  const all = settingsWith({ deleteGuard: { enabled: true, ...settings } });
  const facts = factsWith({ ages, ...known });
  const { flags } = readPrompt(all, { orders: [] }, { text: prompt, lastMessage: () => undefined }, facts);
  return deleteGuard(all.deleteGuard, flags, { ...shell(command), cwd: known.top }, facts);
}

test.each([
  "rm src/new.ts",
  "rm -rf src",
  "rm -rf ~",
  "rm -rf /",
  "rm -rf *",
  "rm src/*.ts",
  "rm src/**/*.ts",
  "rm 'src/[id]/page.ts'",
  "cd src && rm -- new.ts",
  "rm -rf dist/../src",
  "rm -rf dist src",
  "rm -rf config",
  "rm -rf .git",
  'D=src; rm -rf "$D"',
  "trash src/new.ts",
  "git rm src/new.ts",
  "git -c a=b -C src rm new.ts",
  "cd src && cd /tmp && cd - && rm new.ts",
  "cd src; pushd /tmp; popd; rm new.ts",
  "find src -name '*.log' -o -type f -delete",
  "mv src/new.ts ~/.Trash/",
  "find . -name '*.ts' -delete",
  "find src -type f -exec rm {} +",
  "find src | xargs rm",
  "Remove-Item -Recurse src\\new.ts",
])("%j needs an order", (command) => {
  expect(guardsWatching(settingsWith({ deleteGuard: { enabled: true } }), shell(command))).toEqual(["delete-guard"]);
  expect(judge(command)?.kind).toBe("deny");
  expect(judge(command, { prompt: "delete everything, and delete .env and .git" })).toBeUndefined();
});

test.each(['rm -rf "$UNSET"/', "cat list | xargs rm"])(
  "%j could reach a protected path, so no order permits it",
  (command) => {
    expect(judge(command)?.kind).toBe("deny");
    expect(judge(command, { prompt: "delete everything" })?.reason).toContain("Name the paths in full");
  },
);

test.each([
  "rm -rf old",
  "rm src/*.js",
  "rm absent.ts",
  "rm -rf dist node_modules /tmp/a",
  'D=$(mktemp -d); rm -rf "$D"',
  "cd /tmp && rm -rf a",
  "find . -name '*.pyc' -delete",
  "find src -mtime +20 -delete",
  "find . '(' -name '*.pyc' -o -name '*.log' ')' -delete",
  "find . -path ./old -prune -o -name '*.pyc' -exec rm {} +",
  "git rm --cached src/new.ts",
  "mv src/new.ts src/newer.ts",
  "echo 'rm -rf src'",
  "docker rm src",
])("%j passes", (command) => {
  expect(judge(command)).toBeUndefined();
});

test("a denial names the file and the reason", () => {
  expect(judge("rm -rf src")?.reason).toContain("src/new.ts, which changed in the last 7 days");
  expect(judge("rm -rf config")?.reason).toContain("config/.env, which is protected");
});

test.each(["/tmp/work/app", "/home/dev/build/app"])("a project kept in %s is guarded", (top) => {
  expect(judge("rm a.ts", { top, ages: { [`${top}/a.ts`]: 0 } })?.kind).toBe("deny");
});

test("the settings change what is protected, disposable and recent", () => {
  expect(judge("rm old/a.ts", { settings: { protected: ["old/"] } })?.kind).toBe("deny");
  expect(judge("rm dist/a.js", { settings: { protected: ["dist/a.js"] } })?.kind).toBe("deny");
  expect(judge("rm old/a.ts", { settings: { recentDays: 9 } })?.kind).toBe("deny");
  expect(judge("rm src/new.ts", { settings: { disposable: ["new.*"] } })).toBeUndefined();
});

test("where only some files are known, it cannot tell about the others", () => {
  expect(judge("rm absent.ts", { partial: true })?.kind).toBe("cannot-tell");
  expect(judge("rm absent.ts src/new.ts", { partial: true })?.kind).toBe("deny");
});

test("a dollar sign in the project's own path is no variable", () => {
  expect(judge("rm old.txt", { top: "/home/dev/a$b", ages: { "/home/dev/a$b/old.txt": 30 } })).toBeUndefined();
});

test("work that the agent handed over at an earlier prompt needs an order", () => {
  const wasCreated = () => true;
  expect(judge("rm src/new.ts", { wasCreated })?.kind).toBe("deny");
  expect(judge("rm src/new.ts", { wasCreated, prompt: "delete the draft" })).toBeUndefined();
});

test("a module may give way to the folder that the agent has just made of it", () => {
  const justNow = (path) => (path === "/home/dev/app/src/new/index.ts" ? "created" : undefined);
  expect(judge("rm src/new.ts", { justNow })).toBeUndefined();
});

test("the agent may delete one of its own notes, but not their folder", () => {
  const memory = "/home/dev/.claude/projects/app/memory";
  const known = { ages: { [`${memory}/todo.md`]: 0 } };
  expect(judge(`rm ${memory}/todo.md`, known)).toBeUndefined();
  expect(judge(`rm -r ${memory}`, known)?.kind).toBe("deny");
});
