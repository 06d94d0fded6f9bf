import { existsSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { installHooks } from "../../src/setup/hooks/install.ts";
import { thisProgram } from "../../src/setup/hooks/this-program.ts";
import { installSchedule, scanJob } from "../../src/setup/schedule/schedule.ts";
import { uninstall } from "../../src/setup/uninstall.ts";
import { hooked } from "../hooks/hooked.ts";

test("uninstall removes the hooks and the schedule, keeps the store, and goes on past a fault", () => {
  const box = { ...hooked({ kept: {} }), program: thisProgram() };
  const machine = { ...box, userId: 501, run: () => ({ ok: true, stdout: Buffer.alloc(0), stderr: "" }) };
  const settings = box.write(".claude/settings.json", '{"theme": "dark"}');
  installHooks(box, ["claude-code", "pi"]);
  const units = installSchedule("systemd", scanJob(box), machine);
  box.write(".codex/hooks.json", "{");
  box.write(".claude/skills-parked/pdf/SKILL.md", "");
  expect(uninstall(box, machine)).toMatchObject({
    hooks: ["changed", "refused", "changed", ...Array(4).fill("unchanged")].map((result) => ({ result })),
    schedule: ["systemd"],
    store: box.store.folder,
    parkedSkills: [expect.stringMatching(/skills-parked.pdf$/)],
    faults: [expect.stringContaining("hooks.json was left alone")],
  });
  expect(readFileSync(settings, "utf8")).toBe('{"theme": "dark"}');
  expect([existsSync(units[0].path), existsSync(box.store.journal)]).toEqual([false, true]);
});
