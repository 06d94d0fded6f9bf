import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { readConfig, updateConfig } from "../../src/home/config.ts";
import { sandbox } from "../support/sandbox.ts";

function withConfig(text) {
  const box = sandbox();
  box.write("store/config.json", text);
  return box.store;
}

test("a config saved with a BOM and CRLF reads like a clean one", () => {
  expect(readConfig(withConfig('\ufeff{\r\n"scan": {"autoIntervalHours": 2}\r\n}')).scan.autoIntervalHours).toBe(2);
});

test.each([
  ["{", /not valid JSON/],
  ['{"scan": {"autoIntervalHours": "soon"}}', /scan\.autoIntervalHours/],
  ['{"scna": {}}', /scna/],
  ['{"version": 99}', /newer toldyou/],
])("%s is refused with its cause, and left as it is", (text, cause) => {
  const store = withConfig(text);
  expect(() => updateConfig(store, (written) => written)).toThrow(cause);
  expect(readFileSync(store.config, "utf8")).toBe(text);
});

test("comments and trailing commas are read, and survive a change", () => {
  const { store, write } = sandbox();
  write("store/config.json", '// mine\n{ "scan": { /* often */ "autoIntervalHours": 2, }, }');
  updateConfig(store, (written) => ({ ...written, hooks: { backgroundScan: false } }));
  expect(readConfig(store)).toMatchObject({ scan: { autoIntervalHours: 2 }, hooks: { backgroundScan: false } });
  expect(readFileSync(store.config, "utf8")).toMatch(/mine.*often/s);
});
