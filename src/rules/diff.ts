import { readFileSync, realpathSync } from "node:fs";
import { relative, sep } from "node:path";
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from "diff";
import { groupBy } from "../text/group-by.ts";
import type { AuditedRule } from "./rule-audit.ts";

/**
 * A patch that drops these rules, for `git apply` in the folder `top`, which must hold their files. It is bytes, since
 * the lines around a change must match whatever the file's encoding.
 */
export function dropPatch(rules: AuditedRule[], top: string): Buffer {
  const patches = Array.from(
    groupBy(rules, ({ file }) => realpathSync(file)),
    ([file, dropped]) => {
      const before = readFileSync(file, "latin1");
      const lines = before.split(/(?<=\n)/);
      const isDropped = (index: number) => dropped.some(({ line, lastLine }) => line <= index + 1 && index < lastLine);
      const isBlank = (index: number) => !lines[index]?.trim();
      let afterBlank = true;
      // A paragraph takes one of the blank lines around it along.
      const after = lines.filter((_, index) => {
        if (isDropped(index) || (afterBlank && isBlank(index) && isDropped(index - 1))) return false;
        afterBlank = isBlank(index);
        return true;
      });
      const name = Buffer.from(pathFrom(top, file)).toString("latin1");
      const options = { context: 3, headerOptions: FILE_HEADERS_ONLY };
      const hunks = createTwoFilesPatch("a", "b", before, after.join(""), undefined, undefined, options).replace(
        /^.*\n.*\n/,
        "",
      );
      return `diff --git a/${name} b/${name}\n--- a/${name}\t\n+++ b/${name}\t\n${hunks}`.replace(
        /^((?:---|\+\+\+) [ab]\/\S*)\t$/gm,
        "$1",
      );
    },
  );
  return Buffer.from(patches.join(""), "latin1");
}

/** git refuses to patch through a link, so this is the path of the file itself. */
export function pathFrom(top: string, file: string): string {
  return relative(realpathSync(top), realpathSync(file)).replaceAll(sep, "/");
}
