import fc from "fast-check";
import { expect, test } from "vitest";
import { commandsOf } from "../../src/shell/commands.ts";

const texts = (line: string) => commandsOf(line).map(({ text }) => text);

test.each([
  ["a && b || c; d | e &", ["a", "b", "c", "d", "e"]],
  ["for f in 1 2; do if a; then b; fi; done", ["a", "b"]],
  ['echo "$(git push)" `id` <(ls)', ["git push", "id", "ls", 'echo "$(git push)" `id` <(ls)']],
  ["x=$(git push)", ["git push"]],
  ["bash -lc 'cd a && git push'", ["cd a", "git push"]],
  ["bash -euo pipefail -c 'git push'", ["git push"]],
  ["eval 'git push'", ["git push"]],
  ["A=1 env -u B C=2 sudo -u me timeout -k 1 5 git push", ["git push"]],
  ["ls | xargs -I {} -n1 rm {}", ["ls", "rm {}"]],
  ["find . -exec rm {} \\; -print", ["find . -exec rm {} \\; -print", "rm {}"]],
  ["\"git\" pu'sh'", ["git push"]],
  ["bash <<'EOF'\ngit push\nEOF", ["git push"]],
  ["echo 'git push' | sh", ["echo 'git push'", "git push"]],
  ["cat <<EOF\n$(git push)\nEOF", ["git push", "cat"]],
  ["a\r\nb\r\n", ["a", "b"]],
])("finds what runs in %j", (line, expected) => {
  expect(texts(line)).toEqual(expected);
});

test.each([
  ["cat > a.sh <<'EOF'\ngit push\n$(rm a)\nRemove-Item a\nEOF", ["cat"]],
  ["echo 'a; git push' # rm a", ["echo 'a; git push'"]],
  ["command -v git", ["command -v git"]],
  ["bash run.sh <<< 'git push'", ["bash run.sh"]],
  ["git commit -m \"$(cat <<'EOF'\ngit push\nEOF\n)\"", ["cat", "git commit -m \"$(cat <<'EOF'"]],
])("leaves out what is only mentioned in %j", (line, expected) => {
  expect(texts(line)).toEqual(expected);
});

test("keeps a command's assignments, wrappers and output files", () => {
  expect(commandsOf("A=1 sudo env B='x y' /bin/Make.exe all >log 2>/dev/null")).toMatchObject([
    { program: "make", assignments: ["A=1", "B=x y"], wrappers: ["sudo", "env"], writes: ["log"] },
  ]);
});

test("follows cd, but not out of a subshell", () => {
  const folders = commandsOf("a; cd x; (cd y; b); c; cd /z; d").filter(({ program }) => program !== "cd");
  expect(folders.map(({ folder }) => folder)).toEqual([undefined, "x/y", "x", "/z"]);
});

test("expands the variables that the line sets", () => {
  const [command] = commandsOf('D=/a; for f in b c; do rm "$D/$f" $E {x,y}.o; done');
  expect(command?.expanded).toEqual(["rm", "/a/b", "/a/c", "$E", "x.o", "y.o"]);
});

test.each([
  ["Remove-Item -Recurse C:\\a\\b\\", [["Remove-Item", "-Recurse", "C:\\a\\b\\"]]],
  ["$env:A = 'b'; $out = git push 2>&1", [["git", "push"]]],
  [
    'if (Test-Path a) { & git push } else { Write-Host "no; rm a" }',
    [
      ["Test-Path", "a"],
      ["git", "push"],
      ["Write-Host", "no; rm a"],
    ],
  ],
  ['pwsh -NoProfile -Command "del src\\a.ts"', [["del", "src\\a.ts"]]],
])("reads the PowerShell line %j", (line, expected) => {
  expect(commandsOf(line).map(({ argv }) => argv)).toEqual(expected);
});

test("reads a clipped line as far as it goes", () => {
  expect(commandsOf('git add . && git commit -m "half a mess').map(({ argv }) => argv[1])).toEqual(["add", "commit"]);
});

test("never throws, and never gives an empty command", () => {
  const piece = fc.constantFrom(
    ..."a |$(|)|`|'|\"|<<E|\n|{|}|;|&|\\|${|((|sh -c |eval |find -exec |Get-Item |if |=".split("|"),
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 30 }), (pieces) =>
      commandsOf(pieces.join("")).every(({ argv }) => argv.length > 0),
    ),
  );
  expect(commandsOf(`${"eval ".repeat(5000)}a`)).toHaveLength(1);
});

test("a redirect around a group holds for a group inside it", () => {
  expect(commandsOf("{ for i in 1; do echo a; done < in; } > out")).toMatchObject([{ writes: ["out"] }]);
});
