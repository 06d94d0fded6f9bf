import { expect, test } from "vitest";
import { planAfter } from "../../../../src/policy/guards/prompt/plan.ts";

const after = (before, prompt) => planAfter(before, prompt, () => undefined);

test.each([
  "refactor the auth module",
  "Can you build a new billing dashboard with charts?",
  "migrate the project to ESM",
  "do a multi-file refactor of the logger",
  "I want to build a CLI tool that syncs notes",
  "rewrite the backend in Rust",
  "build a task manager app. Start with a plan",
  "refactor a.ts, b.ts and c.ts",
  "rename Account to Customer across the codebase",
  "rewrite the parser",
  "port the backend to Go",
  "set up a new Next.js project with auth",
  "replace moment with date-fns everywhere",
  "extract the logging into its own package",
  "implement checkout with a cart, payments and receipts",
  "重構登入模組",
])("%j waits for a go", (prompt) => {
  expect(after(undefined, prompt)).toBe("waiting");
});

test.each([
  "how would you refactor the auth module?",
  "fix the typo in the readme",
  "refactor this function",
  "can we refactor that too?",
  "rewrite the announcement",
  "create a note inside this project",
  "move the helper into that package",
  "add a script that formats all source files",
  "build the app and run the tests",
  "add a test for the billing service",
  "add a new plugin to the list",
  "make sure the logger is used throughout",
  "このリファクタリングは遅い",
  "refactor the auth module, go ahead",
  "implement the plan in plan.md",
])("%j does not wait", (prompt) => {
  expect(after(undefined, prompt)).toBeUndefined();
});

test.each(["go", "Go!", "ok, go ahead", "yes", "looks good, proceed", "do it", "開始"])(
  "%j ends the wait",
  (prompt) => {
    expect(after("waiting", prompt)).toBeUndefined();
  },
);

test.each([
  "why a queue?",
  "use Postgres instead",
  "don't go ahead yet",
  "go back to the first idea",
  "write it in Go",
  "also add tests",
  "add a migration step to the plan",
])("%j keeps it waiting", (prompt) => {
  expect(after("waiting", prompt)).toBe("waiting");
});

test("a small edit passes meanwhile, and the wait then goes on", () => {
  expect(after("waiting", "first fix the typo in the readme")).toBe("aside");
  expect(after("aside", "why a queue?")).toBe("waiting");
});

test.each([
  "discuss first",
  "Let's discuss this first",
  "The cart is slow. Don't make any changes yet.",
  "don't change anything, just tell me what is wrong",
  "Do not change the code just yet",
  "no code changes, just the analysis",
  "don't implement it yet",
  "add caching to the cart, but plan first",
  "can we discuss the cart before you change it?",
  "Before making any changes, explain your approach",
  "just investigate for now",
  "go ahead and read it, but don't edit anything yet",
  "Ask me before changing anything",
  "before you do anything, tell me your plan",
  "Let me know what you find before fixing it",
  "Don't touch the code for now",
  "I don't want you to make any changes yet",
  "I do not want any changes yet",
  "Can you review this without making changes?",
  "Don't fix it, just find the cause",
  "Stop making changes and explain",
  "DO NOT EDIT FILES",
  "先不要改，跟我討論",
  "まだ実装しないでください",
  "I want a dark theme. Please describe how you plan to do it.",
  "explícame primero tu plan",
])("%j holds every change back", (prompt) => {
  expect(after(undefined, prompt)).toBe("held");
});

test.each([
  "fix the cart, and don't change anything else",
  "don't make changes to the tests",
  "plan it first, then implement it",
  "no need to discuss first",
  "fix the typo, then let's discuss the cart",
  "explain the first error and fix it",
  "update the readme, and don't change any code",
  "make it faster without changing any files",
  "fix the cart. If it is unclear, ask me before changing it",
  "run the tests and tell me before you commit",
  "add the flag, but don't edit files outside src",
  "don't push yet",
  "don't do the commit yet",
])("%j holds nothing back", (prompt) => {
  expect(after(undefined, prompt)).toBeUndefined();
});

test("a talk lasts until the person asks for a change, unless they said to wait for their go", () => {
  for (const prompt of ["why a queue?", "use Postgres instead", "I think it is too slow"]) {
    expect(after("held", prompt)).toBe("held");
  }
  for (const prompt of ["go", "2", "can you add the queue?", "1. which is faster? 2. ok"]) {
    expect(after("held", prompt)).toBeUndefined();
  }
  expect(after(undefined, "don't change anything until I say so")).toBe("strict");
});

test.each(["commit what we have", "/review", "add a retry to the uploader", "Option B seems right to me"])(
  "%j ends the wait for a large change, but not one that the person ordered",
  (prompt) => {
    expect(after("waiting", prompt)).toBeUndefined();
    expect(after("strict", prompt)).toBe("strict");
  },
);
