import fc from "fast-check";
import { expect, test } from "vitest";
import { commandsOf } from "../../src/shell/commands.ts";
import { plainCommands } from "../../src/shell/plain-line.ts";

const PIECES = String.raw`git,grep,cd,sudo,xargs,sh -c,time,done,a=b,-n,src/*.ts,~/x,2,'a | b','$x','{a,b}',"it's","a\|b","",2>&1,2>/dev/null,|,&&,||,;`;

test("a plain line gives the commands that the parser gives", () => {
  const piece = fc.constantFrom(...PIECES.split(/,(?!b\})/), "\n");
  const lines = fc
    .array(fc.tuple(piece, fc.constantFrom(" ", " ", "")), { maxLength: 9 })
    .map((parts) => parts.flat().join("").trim());
  const plain = fc.sample(lines, { seed: 1, numRuns: 3000 }).filter((line) => plainCommands(line));
  expect(plain.length).toBeGreaterThan(300);
  // A comment sends a line to the parser.
  for (const line of plain) expect(commandsOf(line), line).toEqual(commandsOf(`${line} #`));
});
