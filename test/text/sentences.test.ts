import { expect, test } from "vitest";
import { clauses, sentences } from "../../src/text/sentences.ts";

test.each([
  ["it broke. fix it! ok? yes", ["it broke.", "fix it!", "ok?", "yes"]],
  ["Edit a.ts, e.g. Foo.Bar. Then stop.", ["Edit a.ts, e.g. Foo.Bar.", "Then stop."]],
  ["Keep `a ? b : c. d` as it is. See x.io/?q=1 too", ["Keep `a ? b : c. d` as it is.", "See x.io/?q=1 too"]],
  ["1. first\r\n\n- second one\n", ["first", "second one"]],
  ["先跑测试。不要提交！好吗", ["先跑测试。", "不要提交！", "好吗"]],
  ["не так. сделай заново", ["не так.", "сделай заново"]],
])("%j is split", (text, expected) => {
  expect(sentences(text)).toEqual(expected);
});

test("a very long line loses nothing", () => {
  expect(sentences("Go on now. ".repeat(5000))).toEqual(Array(5000).fill("Go on now."));
});

test("clauses end at marks, but not inside a number or a call", () => {
  expect(clauses("no, keep 1,000 of f(x)y - really (for now)")).toEqual([
    "no",
    "keep 1,000 of f(x)y",
    "really",
    "for now",
  ]);
});
