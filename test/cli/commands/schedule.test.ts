import { chmodSync, existsSync } from "node:fs";
import { dirname } from "node:path";
import { expect, test } from "vitest";
import { sandbox } from "../../support/sandbox.ts";

const FAKE_CRONTAB = `#!/bin/sh
if [ "$1" = - ]; then /bin/cat > "$HOME/table"; else /bin/cat "$HOME/table"; fi
`;

/** Its PATH holds a make-believe crontab and nothing else, so no real scheduler can be reached. */
function box() {
  const made = sandbox({ CODEX_HOME: "codex", ANTHROPIC_API_KEY: "made-up-key" });
  const crontab = made.write("bin/crontab", FAKE_CRONTAB);
  chmodSync(crontab, 0o700);
  made.env.PATH = dirname(crontab);
  return made;
}

test("--print shows the job with its folders and no key, and writes nothing", () => {
  const { run, home, store } = box();
  const { stdout } = run(["schedule", "install", "--print", "--scheduler", "cron"]);
  expect(stdout).toContain(`TOLDYOU_HOME=${store.folder}`);
  expect(stdout).toMatch(/CODEX_HOME=\/\S+\/codex .*run-toldyou scan --auto/);
  expect(stdout).not.toContain("made-up-key");
  expect([store.folder, `${home}/table`].filter(existsSync)).toEqual([]);
});

test("an installed job shows in the status until it is uninstalled", () => {
  const { json } = box();
  json(["schedule", "install", "--scheduler", "cron"]);
  expect(json(["schedule", "status"])).toMatchObject({
    scheduler: "cron",
    active: true,
    current: true,
    lastScan: null,
  });
  expect(json(["schedule", "uninstall"])).toEqual({ removed: ["cron"] });
});
