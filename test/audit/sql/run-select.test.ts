import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { selectParquet, selectRows } from "../../../src/audit/sql/run-select.ts";
import { scanned, session } from "../../support/transcript.ts";

let box;
beforeAll(async () => {
  box = await scanned([session().user("it's; one").reply("Done.").user("two")]);
});
const select = (query, most) => box.read((history) => selectRows(history, query, most));

test("a query gives plain values, and no number is rounded", async () => {
  const query =
    "SELECT count(*) AS n, min(time) AS n, 1.5 AS d, 9007199254740993 AS big, [1] AS l FROM prompts; -- end";
  expect(await select(query)).toEqual({
    columns: ["n", "n:1", "d", "big", "l"],
    rows: [[2, "2026-03-02T10:00:00.000Z", 1.5, "9007199254740993", [1]]],
    cut: false,
  });
  expect(await select("FROM range(9)", 2)).toMatchObject({ rows: [[0], [1]], cut: true });
});

test.each([
  ["", /0 statements/],
  ["SELECT 1; SELECT 2", /2 statements/],
  ["SELEC 1", /syntax error/],
  ["FROM promts", /promts.*\nDid you mean "prompts"/],
  ["DELETE FROM raw.moments", /can change nothing/],
  ["WITH gone AS (DELETE FROM raw.moments RETURNING id) FROM gone", /can change nothing/],
  ["COPY prompts TO 'HOME/out.csv'", /can change nothing/],
  ["ATTACH 'HOME/other.duckdb'", /can change nothing/],
  ["SET enable_external_access = true", /can change nothing/],
  ["SELECT (FROM enable_logging(storage = 'file', storage_path = 'HOME/log'))", /does not run enable_logging/],
  ["FROM query('FROM checkpoint()')", /does not run query/],
  ["FROM 'HOME/in.csv'", /disabled/],
])("%j is refused, and nothing is written", async (query, reason) => {
  box.write("in.csv", "a\n1\n");
  const state = () => [readdirSync(box.home, { recursive: true }), readFileSync(box.store.history, "base64")];
  const before = state();
  await expect(select(query.replace("HOME", box.home))).rejects.toThrow(reason);
  expect(state()).toEqual(before);
});

test("Parquet holds the rows as they are", async () => {
  const { content, rows } = await box.read((history) =>
    selectParquet(history, "SELECT text FROM prompts WHERE text LIKE 'it''s%'; -- end"),
  );
  const file = join(box.home, "out.parquet");
  writeFileSync(file, content);
  expect(rows).toBe(1);
  expect(await box.sql(`FROM '${file}'`)).toEqual([{ text: "it's; one" }]);
});
