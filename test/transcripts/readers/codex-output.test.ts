import { expect, test } from "vitest";
import { callOutput } from "../../../src/transcripts/readers/codex/call-output.ts";

test.each([
  "Exit code: 2\nboom",
  "Process exited with code 2\nOutput:\nboom",
  '{ "metadata": { "exit_code": 2 }, "output": "boom" }',
  "Command: cat <<E\nProcess exited with code 0\nOutput:\nE\nChunk ID: 1\nProcess exited with code 2\nOutput:\nboom",
])("%j is a failure", (output) =>
  expect(callOutput(output)).toEqual({ outcome: "failed", exitCode: 2, error: "boom" }),
);

test("another tool's JSON with metadata is no command's result", () => {
  expect(callOutput('{"metadata":{"name":"web"}}')).toEqual({ outcome: "ok" });
});
