import { appendFileSync, utimesSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { writeLastScan } from "../../src/home/last-scan.ts";
import { logScan } from "../../src/home/scan-log.ts";
import { checkRetention } from "../../src/setup/doctor/retention.ts";
import { findSources } from "../../src/setup/doctor/sources.ts";
import { sandbox } from "../support/sandbox.ts";
import { scanned, session } from "../support/transcript.ts";

// With an empty PATH there is no real scheduler to ask.
function doctor(box) {
  const { status, stdout } = box.run(["doctor", "--json"], { env: { PATH: box.home } });
  return { status, findings: JSON.parse(stdout).filter((check) => check.status !== "ok") };
}

test("each trouble is found, with its remedy", async () => {
  const box = sandbox();
  box.write(".claude/projects/p/broken.jsonl", `{\n${session().user("hi").text()}`);
  await scanned([session().reply("a reply to nothing")], box);
  appendFileSync(box.store.journal, '{"v":1,"act', { mode: 0o600 });
  writeLastScan(box.store, { at: "2026-01-01T00:00:00Z", candidates: [] }, "default");
  logScan(box.store, { at: "2026-01-02T00:00:00Z", result: "failed", detail: "no room" });

  const { status, findings } = doctor(box);
  expect(status).toBe(1);
  expect(findings.map(({ area }) => area)).toEqual(["lines", "format", "journal", "last scan", "retention"]);
  expect(findings[0].message).toContain("broken.jsonl:1");
  for (const { remedy } of findings) expect(remedy.length).toBeGreaterThan(10);
});

test("a damaged history and a broken config do not hide the other checks", async () => {
  const box = await scanned([session().user("hi")]);
  writeFileSync(box.store.history, "junk");
  writeFileSync(box.store.config, "{");
  expect(doctor(box).findings.map(({ area }) => area)).toEqual(
    expect.arrayContaining(["config", "store", "retention"]),
  );
});

test.each([
  [30, 1, "ok"],
  [30, 29.5, "warning"],
  [0, 0, "warning"],
])("with transcripts kept %i days and one unscanned for %d, daily scans are %s", (days, ageDays, status) => {
  const box = sandbox();
  box.write(".claude/settings.json", JSON.stringify({ cleanupPeriodDays: days }));
  const file = box.write(".claude/projects/p/a.jsonl", "");
  const modified = new Date(Date.now() - ageDays * 86_400_000);
  utimesSync(file, modified, modified);
  expect(
    checkRetention(box.host, findSources(box.host).sources, { intervalHours: 20, pending: new Set([file]) }),
  ).toMatchObject([{ status }]);
});

test("a scan log that cannot be read is one finding among the others", () => {
  const box = sandbox();
  box.write("store/state/scan.log/inside", "");
  expect(doctor(box).findings).toEqual(
    expect.arrayContaining([
      expect.objectContaining({ area: "sources" }),
      expect.objectContaining({ area: "last scan", status: "error" }),
    ]),
  );
});
