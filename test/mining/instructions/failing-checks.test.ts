import { expect, test } from "vitest";
import { findFailingChecks } from "../../../src/mining/instructions/failing-checks.ts";
import { readRequests } from "../../../src/mining/instructions/requests.ts";
import { saidIn } from "./said.ts";

const checksIn = (texts) => findFailingChecks(readRequests(saidIn(texts))).map(({ check }) => check.name);

test.each([
  ["lint", "cargo clippy is failing", "rubocop doesn't pass"],
  ["tests", "los tests están fallando", "fallan los tests otra vez"],
  ["tests", "тесты падают", "テストが通らない"],
  ["type check", "mypyでエラーが出ています", "mypy 又报错了"],
  ["build", "dotnet build fails now", "ビルドが失敗します"],
])("reports of a failing %s are one check in any language: %s", (name, ...texts) => {
  expect(checksIn(texts)).toEqual([name]);
});

test("an order to build something is no report", () => {
  expect(checksIn(["build an error page", "build the error banner"])).toEqual([]);
});
