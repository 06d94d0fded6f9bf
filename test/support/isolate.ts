// Runs before every test file: no test may see the real home folder, an agent's override, or a key.
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { afterAll, vi } from "vitest";

const temporary = tmpdir();
const scratch = realpathSync(mkdtempSync(join(temporary, "toldyou-test-")));
for (const name of Object.keys(process.env)) {
  if (!/^(PATH|NODE_ENV|VITEST.*|SystemRoot)$/i.test(name)) delete process.env[name];
}
Object.assign(process.env, { HOME: scratch, TMPDIR: scratch, TOLDYOU_HOME: join(scratch, "store"), TZ: "UTC" });
fc.configureGlobal({ seed: 20_260_101 });

afterAll(() => {
  rmSync(scratch, { recursive: true, force: true });
  // The next file runs in this process.
  process.env.TMPDIR = temporary;
  vi.restoreAllMocks().useRealTimers();
});
