import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, rmSync } from "node:fs";
import { runInNewContext } from "node:vm";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  defaultScheduler,
  installSchedule,
  scheduleDefinitions,
  scheduleStatus,
  uninstallSchedule,
} from "../../../src/setup/schedule/schedule.ts";
import { sandbox } from "../../support/sandbox.ts";

const ODD = `/a b/100%/$x/it's/"q"/<&>/\\`;
const job = { command: ["/opt/toldyou", "scan", "--auto"], env: { TOLDYOU_HOME: ODD } };

/** A machine whose scheduling programs are make-believe. `fails` gives the message of a command that fails. */
function fakeMachine({ platform = "linux", crontab = undefined, fails = () => undefined } = {}) {
  const { host, store } = sandbox();
  const state = { crontab, ran: [] };
  const run = (argv, input) => {
    const line = argv.join(" ");
    state.ran.push(line);
    const stderr = fails(line) ?? (line === "crontab -l" && !state.crontab ? "no crontab for dev" : undefined);
    if (!stderr && line === "crontab -") state.crontab = input;
    return { ok: !stderr, stdout: Buffer.from((line === "crontab -l" && state.crontab) || ""), stderr: stderr ?? "" };
  };
  return { state, machine: { host: { ...host, platform }, store, userId: 501, run } };
}

test.each([
  ["linux", "systemd", "systemctl --user enable --now toldyou-scan.timer"],
  ["linux", "cron", "crontab -"],
  ["darwin", "launchd", "launchctl bootstrap gui/501"],
  ["win32", "task-scheduler", "schtasks /Create /TN toldyou-scan"],
])("on %s, %s installs once however often it is asked, and uninstalls", (platform, name, command) => {
  const { machine, state } = fakeMachine({ platform });
  installSchedule(name, job, machine);
  const first = scheduleStatus(job, machine);
  const definitions = installSchedule(name, job, machine);
  expect(scheduleStatus(job, machine)).toEqual(first);
  expect(first).toMatchObject({ installed: true, scheduler: name, active: true, current: true });
  expect(state.ran).toContainEqual(expect.stringContaining(command));
  expect(scheduleStatus({ ...job, env: {} }, machine).current).toBe(false);

  expect(uninstallSchedule(machine)).toEqual([name]);
  expect(definitions.filter(({ path }) => existsSync(path))).toEqual([]);
  expect(uninstallSchedule(machine)).toEqual([]);
});

test("cron is chosen where systemd has no user manager", () => {
  expect(defaultScheduler(fakeMachine().machine)).toBe("systemd");
  const fails = (line) => (line.startsWith("systemctl") ? "Failed to connect to bus" : undefined);
  expect(defaultScheduler(fakeMachine({ fails }).machine)).toBe("cron");
});

test("changing the scheduler leaves one job", () => {
  const { machine, state } = fakeMachine();
  installSchedule("cron", job, machine);
  installSchedule("systemd", job, machine);
  expect(state.crontab.toString()).toBe("");
});

test("a failed install says why and leaves nothing behind", () => {
  const { machine } = fakeMachine({ fails: (line) => (line.includes(" enable") ? "Unit is masked" : undefined) });
  expect(() => installSchedule("systemd", job, machine)).toThrow("Unit is masked");
  expect(scheduleStatus(job, machine).installed).toBe(false);
});

test("a path with a line break is refused", () => {
  const broken = { ...job, env: { HOME: "/a\n* * * * * b" } };
  expect(() => installSchedule("cron", broken, fakeMachine().machine)).toThrow("control characters");
});

describe("cron", () => {
  test("keeps the rest of the crontab byte for byte", () => {
    const crontab = Buffer.from("# caf\xe9\r\n\n0 1 * * * backup # toldyou too\n", "latin1");
    const { machine, state } = fakeMachine({ crontab });
    installSchedule("cron", job, machine);
    uninstallSchedule(machine);
    expect(state.crontab).toEqual(crontab);
  });

  test("does not overwrite a crontab that it could not read", () => {
    const { machine, state } = fakeMachine({ fails: (line) => (line === "crontab -l" ? "I/O error" : undefined) });
    expect(() => installSchedule("cron", job, machine)).toThrow("I/O error");
    expect(state.ran).not.toContain("crontab -");
  });

  test("any path survives cron's own escapes and then the shell's", () => {
    const { machine } = fakeMachine();
    const paths = fc.string({ unit: fc.constantFrom(..."a %\\'\"$#é"), minLength: 1 });
    fc.assert(
      fc.property(paths, (path) => {
        const [{ text }] = scheduleDefinitions("cron", { command: ["printenv", "A"], env: { A: path } }, machine);
        const command = text.replace(/^(?:\S+ ){5}| >\/dev\/null.*\n/g, "");
        const afterCron = command.replace(/\\([%\\])|%.*/g, "$1");
        expect(execFileSync("sh", ["-c", afterCron], { encoding: "utf8" })).toBe(`${path}\n`);
      }),
      { numRuns: 40 },
    );
  });
});

test("systemd gets its specifiers, quotes and variables escaped", () => {
  const [{ text }] = scheduleDefinitions("systemd", { ...job, command: ["/$a", "$b%"] }, fakeMachine().machine);
  expect(text).toContain(String.raw`Environment="TOLDYOU_HOME=/a b/100%%/$x/it's/\"q\"/<&>/\\"`);
  expect(text).toContain('ExecStart="/$a" "$$b%%"');
});

test("launchd gets XML text", () => {
  expect(scheduleDefinitions("launchd", job, fakeMachine().machine)[0].text).toContain("/&lt;&amp;&gt;/");
});

test("the Windows task is UTF-16, and its script runs the job with its variables", () => {
  const { machine } = fakeMachine({ platform: "win32" });
  const command = [process.execPath, "-e", `process.exit(process.env.TOLDYOU_HOME === ${JSON.stringify(ODD)} ? 0 : 1)`];
  const [script, task] = installSchedule("task-scheduler", { ...job, command }, machine);
  expect(readFileSync(task.path, "utf16le")).toBe(`\ufeff${task.text}`);
  expect(() => execFileSync(process.execPath, [script.path])).not.toThrow();
});

test("a systemd timer whose service is gone is not current", () => {
  const { machine } = fakeMachine();
  const [service] = installSchedule("systemd", job, machine);
  rmSync(service.path);
  expect(scheduleStatus(job, machine)).toMatchObject({ installed: true, current: false });
});

test("systemd is given a launcher with an apostrophe as an argument", () => {
  const odd = { ...job, command: ["/home/o'neil/$run", "scan"] };
  const [{ text }] = scheduleDefinitions("systemd", odd, fakeMachine().machine);
  expect(text).toContain(`ExecStart="/bin/sh" "/home/o'neil/$$run" "scan"`);
});

test.each([
  [true, '"C:\\Zoë\\node.exe"'],
  [false, '"node.exe"'],
])("the Windows task ends with the scan's exit code (its Node is still there: %s)", (exists, program) => {
  const { machine } = fakeMachine({ platform: "win32" });
  const [, task, starter] = scheduleDefinitions("task-scheduler", { ...job, command: ["C:\\Zoë\\node.exe"] }, machine);
  const seen = [];
  const run = (...words) => seen.push(words) && 3;
  class ActiveXObject {
    ExpandEnvironmentStrings = String;
    FileExists = Boolean.bind(null, exists);
    Run = run;
  }
  runInNewContext(starter.text, { ActiveXObject, WScript: { Quit: (code) => seen.push(code) } });
  expect(seen).toEqual([[`${program} scheduled-scan.cjs`, 0, true], 3]);
  expect(task.text).toContain(starter.path);
  expect(starter.text).not.toContain("ë");
});
