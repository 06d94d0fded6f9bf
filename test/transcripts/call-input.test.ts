import { expect, test } from "vitest";
import { callInput } from "../../src/transcripts/moments/calls.ts";

test("an edit keeps its path and hashes, by which its undoing is known, and no content", () => {
  const edit = callInput("Edit", { file_path: "a.ts", old_string: "old words", new_string: "new words" });
  const undo = callInput(
    "apply_patch",
    "*** Begin Patch\n*** Update File: a.ts\n-new words\n+old words\n*** End Patch",
  );
  expect(undo).toMatchObject({ tool: "edit", paths: "a.ts", editBefore: edit.editAfter, editAfter: edit.editBefore });
  expect(JSON.stringify([edit, undo])).not.toContain("words");
});

test("a heredoc is cut short, and the commands after it stay", () => {
  const { text } = callInput("Bash", { command: `cat > a <<'EOF'\n${"line\n".repeat(5000)}EOF\ngit push` });
  expect(text.length).toBeLessThan(250);
  expect(text).toMatch(/\nEOF\ngit push$/);
});

test("an argument list becomes the line that a shell would run", () => {
  expect(callInput("shell", { command: ["bash", "-lc", "ls | wc"] }).text).toBe("ls | wc");
  expect(callInput("shell", { command: ["rg", "two words"] }).text).toBe("rg 'two words'");
});

test("a secret argument is known by its name", () => {
  expect(callInput("mcp__db__connect", { password: "open sesame" }).text).toBe('{"password":"[redacted]"}');
});
