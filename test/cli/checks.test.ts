import { expect, test } from "vitest";
import { scanned, session } from "../support/transcript.ts";

test("a mined instruction is offered as a check, and becomes one only when a person says so", async () => {
  const tasks = ["Add the cart", "Rename the tax field", "Speed up the search"];
  const box = await scanned(
    tasks.map((task, day) =>
      session({ at: `2026-03-0${1 + 3 * day}T10:00:00Z`, branch: `work-${day}` })
        .user(task)
        .edit(`/home/dev/shop/src/${day}.ts`)
        .reply("Done.")
        .user("You forgot again. Always run the linter before you finish.")
        .run("pnpm lint"),
    ),
  );
  const check = { when: ["**/*.ts"], ran: ["^pnpm (run )?lint\\b"] };
  const [candidate] = box.json(["candidates"]);
  expect(candidate).toMatchObject({ type: expect.stringMatching(/hint|protocol/), check });
  const { stdout } = box.run(["promote", "--ids", candidate.id, "--type", "check"]);
  expect(stdout).toMatch(/\(check\).*in 0 of 3 turns/s);
});
