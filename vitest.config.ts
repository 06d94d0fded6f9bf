import { readFileSync } from "node:fs";
import fastGlob from "fast-glob";
import { defineConfig } from "vitest/config";

// Loading the source anew for each file costs a third of the run, so only a file that mocks a module is isolated.
const files = fastGlob.sync("test/**/*.test.{ts,tsx}", { ignore: ["test/clients/**"] });
const mocking = files.filter((file) => readFileSync(file, "utf8").includes("vi.mock("));

export default defineConfig({
  test: {
    setupFiles: ["test/support/isolate.ts"],
    testTimeout: 120_000,
    hookTimeout: 120_000,
    maxWorkers: 2,
    projects: [
      { extends: true, test: { name: "shared", include: files, exclude: mocking, isolate: false } },
      { extends: true, test: { name: "mocking", include: mocking } },
    ],
  },
});
