import { expect, test } from "vitest";
import { guardsWatching } from "../../../src/policy/guards/names.ts";
import { settingsWith, shell } from "./facts.ts";

const settings = settingsWith({ sendGate: { enabled: true }, deleteGuard: { enabled: true } });

test("a command that can neither send nor delete costs the guards nothing", () => {
  expect(guardsWatching(settings, shell("git status && npm run format"))).toEqual([]);
});

test.each(['r""m a', "\\rm a", "a=r; $a'm' x", "$'\\x72m' a", "/bin/{r,}m a", "RM.exe a", "find . -delete"])(
  "%j is watched, however its program is spelled",
  (command) => {
    expect(guardsWatching(settings, shell(command))).toContain("delete-guard");
  },
);
