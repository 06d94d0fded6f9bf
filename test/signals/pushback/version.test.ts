import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { packageFile } from "../../../src/package-file.ts";
import { DETECTOR_VERSION } from "../../../src/signals/pushback/version.ts";
import { shortId } from "../../../src/text/short-id.ts";

test("the version is the hash of the weights, which stay under a megabyte", () => {
  const json = readFileSync(packageFile("src/signals/pushback/weights.json"), "utf8").replaceAll("\r", "").trim();
  expect(shortId(json)).toBe(DETECTOR_VERSION);
  expect(Buffer.byteLength(json)).toBeLessThan(1e6);
});
