import { mkdirSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { differenceBy } from "es-toolkit";
import writeFileAtomic from "write-file-atomic";
import * as z from "zod";
import { PRIVATE_FILE, PRIVATE_FOLDER, type Store } from "../home/home.ts";
import { readText } from "../home/read-text.ts";
import { parseObject } from "../text/parse-object.ts";
import { shortId } from "../text/short-id.ts";
import { codeOf, UserError } from "../text/user-error.ts";
import { DELIVERY_VERSION, type Delivery, deliveryFolder, deliveryLines, OCCASIONS } from "./delivery-log.ts";
import { readDecisions } from "./journal.ts";

export type { Delivery } from "./delivery-log.ts";

export const deliverySchema: z.ZodType<Delivery> = z.object({
  at: z.iso.datetime(),
  lesson: z.string(),
  on: z.enum(OCCASIONS),
  denied: z.boolean(),
  agent: z.string(),
  session: z.string(),
  subagent: z.string().optional(),
  projects: z.array(z.string()),
});

/** Oldest first. The log is bounded, so the oldest may be gone. Lessons go by their present ids, unless `asWritten`. */
export function readDeliveries(store: Store, { asWritten = false } = {}): Delivery[] {
  const deliveries = logFiles(store)
    .flatMap(deliveriesIn)
    .sort((one, other) => Date.parse(one.at) - Date.parse(other.at));
  if (asWritten || deliveries.length === 0) return deliveries;
  const present = new Map(
    readDecisions(store).lessons.flatMap(({ id, otherIds = [] }) => otherIds.map((other) => [other, id])),
  );
  return deliveries.map((one) => ({ ...one, lesson: present.get(one.lesson) ?? one.lesson }));
}

/** Adds those that the log lacks, in a file of their own, and returns how many. */
export function addDeliveries(store: Store, deliveries: Delivery[]): number {
  const added = differenceBy(deliveries, readDeliveries(store, { asWritten: true }), (one) => JSON.stringify(one));
  const last = added.at(-1);
  if (!last) return 0;
  const text = deliveryLines(added);
  const folder = deliveryFolder(store);
  mkdirSync(folder, { recursive: true, mode: PRIVATE_FOLDER });
  writeFileAtomic.sync(join(folder, `${last.at.replace(/\D/g, "")}-${shortId(text)}.jsonl`), text, {
    mode: PRIVATE_FILE,
  });
  return added.length;
}

/** Removes deliveries from the bytes of the log, and with them any line that cannot be read. */
export function dropDeliveries(store: Store, unwanted: (delivery: Delivery) => boolean): void {
  const files = logFiles(store).map((file) => ({ file, kept: deliveriesIn(file).filter((one) => !unwanted(one)) }));
  for (const { file, kept } of files) {
    if (kept.length === 0) rmSync(file, { force: true });
    else writeFileAtomic.sync(file, deliveryLines(kept), { mode: PRIVATE_FILE });
  }
}

function logFiles(store: Store): string[] {
  const folder = deliveryFolder(store);
  try {
    const names = readdirSync(folder).filter((name) => name.endsWith(".jsonl"));
    return names.sort().map((name) => join(folder, name));
  } catch (error) {
    if (codeOf(error) === "ENOENT") return [];
    throw error;
  }
}

function deliveriesIn(file: string): Delivery[] {
  return (readText(file) ?? "").split("\n").flatMap((line) => {
    const written = line.trim() ? parseObject<{ v?: unknown }>(line) : undefined;
    if (Number(written?.v) > DELIVERY_VERSION) {
      throw new UserError(`${file} was written by a newer toldyou.\nUpgrade toldyou to use it.`);
    }
    return (written && deliverySchema.safeParse(written).data) ?? [];
  });
}
