import { readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { expect, test } from "vitest";
import { packageFile } from "../../src/package-file.ts";
import { discover } from "../../src/transcripts/discover.ts";
import { sandbox } from "../support/sandbox.ts";

const found = ({ host, home }, paths = []) =>
  discover(host, paths)
    .files.map(({ path }) => relative(home, path))
    .sort();

test("every agent's default folder is searched, and nothing else", () => {
  const box = sandbox();
  const wanted = [
    ".claude/projects/p/a.jsonl",
    ".codex/archived_sessions/a.jsonl.zst",
    ".codex/history.jsonl",
    ".codex/sessions/2026/01/02/a.jsonl",
    ".copilot/session-state/a/events.jsonl",
    ".cursor/projects/p/agent-transcripts/a.txt",
    ".gemini/tmp/p/chats/session-a.json",
    ".pi/agent/sessions/p/a.jsonl",
  ];
  const unwanted = [
    ".claude/projects/p/a.meta.json",
    ".cursor/projects/p/terminals/1.txt",
    ".codex/sessions/2026/01/02/a.jsonl.zst",
  ];
  for (const path of [...wanted, ...unwanted]) box.write(path, "");
  expect(found(box)).toEqual(wanted);
});

test("overrides move the folders, and --path replaces them", () => {
  const box = sandbox({ CLAUDE_CONFIG_DIR: "work", CODEX_HOME: "cx", PI_CODING_AGENT_SESSION_DIR: "~/pi" });
  const moved = ["cx/sessions/a.jsonl", "kept/a.jsonl", "pi/a.jsonl", "work/projects/a.jsonl"];
  for (const path of [...moved, ".claude/projects/a.jsonl", "export.log"]) box.write(path, "");
  box.write(".pi/agent/settings.json", '\ufeff{"sessionDir":"~/kept"}');
  expect(found(box)).toEqual(moved);
  expect(found(box, ["export.log", "pi", "pi/"])).toEqual(["export.log", "pi/a.jsonl"]);
});

test("links are followed once, and loops end", () => {
  const box = sandbox();
  box.write("elsewhere/a.jsonl", "");
  box.write(".claude/projects/p/b.jsonl", "");
  const link = (target, name) => symlinkSync(join(box.home, target), join(box.home, ".claude/projects", name));
  link("elsewhere", "linked");
  link(".claude/projects", "p/up");
  link(".claude/projects/self.jsonl", "self.jsonl");
  link("nowhere", "dangling.jsonl");
  expect(found(box)).toEqual([".claude/projects/p/b.jsonl", "elsewhere/a.jsonl"]);
});

test("a missing path is an error that names it", () => {
  expect(() => found(sandbox(), ["no/such"])).toThrow(/no file or folder .*no\/such/);
});

test("an agent's settings that cannot be read do not hide the transcripts", () => {
  const box = sandbox();
  box.write(".pi/agent/settings.json/a-folder-in-its-place", "");
  const path = box.write(".claude/projects/p/a.jsonl", "");
  expect(discover(box.host, []).files).toMatchObject([{ path }]);
});

test("a file's ending may be in capitals", () => {
  const box = sandbox();
  box.write("in/SESSION-1.JSON", readFileSync(packageFile("fixtures/formats/session-gemini.json")));
  box.write("in/CHAT.JSONL", readFileSync(packageFile("fixtures/formats/pi.jsonl")));
  expect(box.json(["scan", "--path", "in"]).files).toMatchObject({ read: 2, skipped: 0 });
});

test("Copilot's and Pi's folders move, and Gemini's sandbox is searched", () => {
  const box = sandbox({ COPILOT_HOME: "cp", PI_CODING_AGENT_DIR: "~/pi" });
  const paths = [".cache/.gemini/tmp/p/chats/a.jsonl", "cp/session-state/a/events.jsonl", "pi/sessions/a.jsonl"];
  for (const path of paths) box.write(path, "");
  expect(found(box)).toEqual(paths);
});

test.runIf(process.platform === "linux")("a transcript with an odd name or packing is found or reported", () => {
  const box = sandbox();
  const readable = ["in/a.jsonl.1", "in/a.jsonl.gz", "in/line\nbreak/a.jsonl"];
  for (const path of [...readable, "in/a.jsonl.xz", "in/a.jsonl.tmp"]) box.write(path, "");
  writeFileSync(Buffer.from(`${box.home}/in/na\xefve.jsonl`, "latin1"), "");
  expect(found(box, ["in"])).toEqual(readable);
  expect(discover(box.host, ["in"]).unreadable.map(({ reason }) => reason)).toEqual([
    "only .gz and .zst files can be unpacked",
    "its name is not UTF-8; rename it",
  ]);
});
