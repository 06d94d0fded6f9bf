// How often the audit's intervals hold the true rate: npx tsx scripts/bench/intervals.ts STORE
// The store's families are the population, and histories of several sizes are drawn from them.
import { sampleWithReplacement } from "simple-statistics";
import { changeBetween } from "../../src/audit/compare.ts";
import { estimateRate } from "../../src/audit/rate.ts";
import { type Exposure, rateOf, total } from "../../src/effect/rates.ts";
import { withHistory } from "../../src/history/open.ts";
import { storeAt } from "../../src/home/home.ts";

const RUNS = 4000;
const FAMILIES = [3, 10, 30, 100];

const [folder] = process.argv.slice(2);
if (!folder) throw new Error("Give the folder of a scanned store.");
const population = await withHistory(storeAt(folder), "read", (history) =>
  history.sql<Exposure>(
    "SELECT count(*) AS opportunities, count(*) FILTER (pushback) AS recurrences FROM prompts GROUP BY family",
  ),
);
const truth = 100 * rateOf(total(population));

for (const size of FAMILIES) {
  const draw = () => sampleWithReplacement(population, size, Math.random);
  const intervals = Array.from({ length: RUNS }, () => estimateRate(draw(), { list: "prompts" }).interval ?? []).flat();
  const held = intervals.filter(({ low, high }) => low <= truth && truth <= high).length / intervals.length;
  const changes = Array.from({ length: RUNS }, () => changeBetween(draw(), draw()));
  const alarms = changes.filter((change) => change !== "no clear change").length / RUNS;
  console.log(`${size} families: ${(100 * held).toFixed(0)}% held, ${(100 * alarms).toFixed(0)}% false changes`);
}
