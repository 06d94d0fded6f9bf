import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { checksum } from "../../../src/hooks/state/files.ts";
import { changeRecord, readRecord } from "../../../src/hooks/state/shared-record.ts";
import { sandbox } from "../../support/sandbox.ts";

const increment = ({ count = 0 }) => ({ set: { count: count + 1 }, result: count + 1 });

test("a change that another writer overtakes is made again on top of it", () => {
  const file = join(sandbox().home, "new", "record.jsonl");
  let rivals = 2;
  const result = changeRecord(file, (fields) => {
    if (rivals-- > 0) changeRecord(file, increment);
    return increment(fields);
  });
  expect([result, readRecord(file)]).toEqual([3, { count: 3 }]);
});

test("a write that was cut short costs only itself", () => {
  const file = join(sandbox().home, "record.jsonl");
  changeRecord(file, increment);
  appendFileSync(file, '\n{"v":1,"revision":1,"wri');
  expect(changeRecord(file, increment)).toBe(2);
});

test("a record from a newer release is refused", () => {
  expect(() => changeRecord(sandbox().write("record.jsonl", `{"v":2}\t${checksum('{"v":2}')}`), increment)).toThrow(
    /newer/,
  );
});
