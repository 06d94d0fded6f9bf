import { expect, test } from "vitest";
import { readConfig } from "../../../src/home/config.ts";
import { sandbox } from "../../support/sandbox.ts";
import { scanned, session } from "../../support/transcript.ts";

test("enabling a guard shows its backtest, and disabling turns it off", async () => {
  const { run, json, store } = await scanned([session().user("fix the header").run("git push")]);
  const { stdout, stderr } = run(["guards", "enable", "send-gate"]);
  expect(stdout).toContain("denied 1 call");
  expect(stderr).toContain("toldyou hooks install");
  expect(json(["guards", "list"]).filter(({ enabled }) => enabled)).toMatchObject([{ name: "send-gate" }]);
  run(["guards", "disable", "send-gate"]);
  expect(readConfig(store).guards.sendGate.enabled).toBe(false);
});

test("routes and required skills are added to the table", () => {
  const { run, store } = sandbox();
  run(["guards", "enable", "skill-router", "--route", "release=ship it", "--require", "shop=style"]);
  expect(readConfig(store).guards.skillRouter).toEqual({
    enabled: true,
    routes: { release: ["ship it"] },
    required: { shop: "style" },
  });
});

test("an unknown guard is wrong usage, and the guards are named", () => {
  expect(sandbox().run(["guards", "enable", "push-gate"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("send-gate"),
  });
});
