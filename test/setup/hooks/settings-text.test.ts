import fc from "fast-check";
import { expect, test } from "vitest";
import { findHooks, parseSettings, withHooks } from "../../../src/setup/hooks/settings-text.ts";

const hook = (command) => ({ type: "command", command, timeout: 10 });
const OURS = "'/data/run-toldyou' hook codex";
const wanted = ["PreToolUse", "SessionStart"].map((event) => ({ event, hook: hook(OURS) }));

test("installing is idempotent and uninstalling restores every byte, however the file is saved", () => {
  const group = fc.record({ matcher: fc.string(), hooks: fc.array(fc.string().map(hook), { minLength: 1 }) });
  const groups = fc.array(group, { minLength: 1, maxLength: 2 });
  const hooks = fc.dictionary(fc.constantFrom("PreToolUse", "Stop"), groups, { minKeys: 1 });
  const settings = fc.record({ model: fc.string(), hooks, env: fc.jsonValue() }, { requiredKeys: ["model"] });
  const saved = fc
    .tuple(settings, fc.constantFrom(0, 2, 4, "\t"), fc.constantFrom("\n", "\r\n"), fc.constantFrom("", "\ufeff"))
    .map(([value, indent, eol, bom]) => `${bom}${JSON.stringify(value, null, indent)}\n`.replaceAll("\n", eol));
  fc.assert(
    fc.property(saved, (text) => {
      const installed = withHooks(text, wanted);
      expect(findHooks(parseSettings(installed))).toHaveLength(2);
      expect(withHooks(installed, wanted)).toBe(installed);
      expect(withHooks(installed, [])).toBe(text);
    }),
  );
});

test.each(["{}", '{"big":12345678901234567890}', '{"big":12345678901234567890,"hooks":{"PreToolUse":[{"hooks":[]}]}}'])(
  "a file on one line comes back as it was: %s",
  (text) => {
    expect(withHooks(withHooks(text, wanted), [])).toBe(text);
  },
);

test("a hook keeps its place when its command changes, and duplicates and strays go", () => {
  const old = hook("node /old/bin/toldyou.js hook codex");
  const theirs = hook("echo toldyou");
  const text = JSON.stringify({
    hooks: { PreToolUse: [{ hooks: [old] }, { hooks: [theirs, old] }], Stop: [{ hooks: [old] }] },
  });
  expect(JSON.parse(withHooks(text, wanted.slice(0, 1)))).toEqual({
    hooks: { PreToolUse: [{ hooks: [hook(OURS)] }, { hooks: [theirs] }] },
  });
});

test("uninstalling from a file that was minified since leaves it valid", () => {
  const theirs = { hooks: { PreToolUse: [{ hooks: [hook("lint")] }] } };
  const minified = JSON.stringify(JSON.parse(withHooks(JSON.stringify(theirs), wanted)));
  expect(withHooks(minified, [])).toBe(JSON.stringify(theirs));
});

test("what is added is laid out like the rest of the file", () => {
  for (const text of ["{}", '{\n  "model": "x"\n}']) {
    const installed = withHooks(text, wanted);
    expect(installed).toBe(JSON.stringify(JSON.parse(installed), null, 2));
  }
});
