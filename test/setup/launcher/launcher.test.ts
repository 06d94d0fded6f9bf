import { spawnSync } from "node:child_process";
import { chmodSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { launcherFault, launcherFile, refreshLauncher, writeLauncher } from "../../../src/setup/launcher/launcher.ts";
import { sandbox } from "../../support/sandbox.ts";

const BIN = "lib/node_modules/toldyou/bin/toldyou.js";

/** A launcher for a make-believe Node and package below `prefix`. The Node prints what it was asked to run. */
function installed(prefix, platform = "linux") {
  const box = sandbox();
  const install = (where) => {
    const node = box.write(`${where}/bin/node`, '#!/bin/sh\necho "$0 $*"\n');
    chmodSync(node, 0o755);
    return { node, bin: box.write(`${where}/${BIN}`, "console.log(process.argv.slice(2).join())") };
  };
  const installation = { host: { ...box.host, platform }, store: box.store, program: install(prefix) };
  writeLauncher(installation);
  const launch = (words, input = "") => {
    const [program, ...first] = [...(platform === "win32" ? [process.execPath] : []), launcherFile(installation)];
    return spawnSync(program, [...first, ...words], { env: { HOME: box.home, PATH: "" }, input, encoding: "utf8" });
  };
  const remove = () => rmSync(join(box.home, prefix), { recursive: true });
  return { ...box, installation, install, launch, remove };
}

test.each([
  [".nvm/versions/node/v20.19.0", ".nvm/versions/node/v22.1.0"],
  ["o'neil's tools/node-v20.19.0-linux-x64", "o'neil's tools/node-v24.0.1-linux-x64"],
  [".nvm/versions/node/v20.19.0", ".local/share/mise/installs/node/22.1.0"],
])("after a move from %s to %s it still runs, and a scan mends it", (before, after) => {
  const { installation, install, launch, remove } = installed(before);
  remove();
  const program = install(after);
  // The machine's own Node may be found first, and runs the package just as well.
  expect([`${program.node} ${program.bin} scan\n`, "scan\n"]).toContain(launch(["scan"]).stdout);
  expect(launcherFault({ ...installation, program })).toBeUndefined();
  refreshLauncher({ ...installation, program });
  expect(launch(["scan"]).stdout).toBe(`${program.node} ${program.bin} scan\n`);
});

test.each(["linux", "win32"])("on %s, a removed package fails no hook, and the person is told once", (platform) => {
  const { installation, launch, remove } = installed("global", platform);
  expect(launch(["hook", "codex"]).stdout).toMatch(/hook.codex/);
  remove();
  const replies = ["PreToolUse", "SessionStart", "SessionStart"].map((hook_event_name) => {
    const { status, stdout, stderr } = launch(["hook", "codex"], JSON.stringify({ hook_event_name }));
    return [status, stderr, stdout && JSON.parse(stdout)];
  });
  expect(replies).toEqual([
    [0, "", ""],
    [0, "", { systemMessage: expect.stringContaining("guards are off") }],
    [0, "", ""],
  ]);
  expect(launcherFault(installation)).toMatch(/no longer starts/);
});

test("the first release's launcher is no fault, and a scan replaces it; another working copy is left alone", () => {
  const { installation, install, write } = installed("global");
  const { node, bin } = installation.program;
  const file = write("store/run-toldyou", `#!/bin/sh\nnode=${node}\nbin=${bin}\nexec "$node" "$bin" "$@"\n`);
  expect(launcherFault(installation)).toBeUndefined();
  refreshLauncher(installation);
  const other = { ...installation, program: install("other") };
  refreshLauncher(other);
  expect(readFileSync(file, "utf8")).toContain("see_node");
  expect(launcherFault(other)).toMatch(/another copy/);
});
