import { readAudit } from "../../src/audit/read-audit.ts";
import { withHistory } from "../../src/history/open.ts";
import { recordAll } from "../../src/lessons/journal.ts";
import { writeFinding } from "../../src/mining/findings.ts";
import { KEPT_TYPING } from "../../src/mining/instructions/kept-typing.ts";
import { THEMES } from "../../src/mining/themes/themes.ts";
import { scanned, session } from "../support/transcript.ts";

export const HOSTILE =
  '=HYPERLINK("x") \u001b[31m\u001b]0;title\u0007 </script><img src=x onerror=alert(1)> | [a](http://b) \u202e 再說一次再說一次再說一次再說一次';
export const REMINDER = "and update the changelog";
export const THEME = "Keep the changelog current";

/**
 * Twelve families, three days apart from Monday 2 March, in two projects and with two models. The first six get a
 * reminder and a correction each. Every prompt's verdict is set by a relabel, so no count depends on the detector.
 */
function families() {
  return Array.from({ length: 12 }, (_, index) => {
    const at = new Date(Date.UTC(2026, 2, 2 + 3 * index, 10)).toISOString();
    const one = session({
      at,
      cwd: index % 3 ? "/home/dev/shop" : "/home/dev/blog",
      model: index % 2 ? "model-b" : "model-a",
    });
    one.user(`build part ${index}`).reply("Built.", 100).run("git status").run("npm publish");
    one.user(index < 6 ? `wrong, I said ${index} ${REMINDER}` : `fine ${index}`).reply("Done.");
    one.user(index % 4 ? `next ${index}` : `broken again ${index}`).reply("Done.");
    return one.user(`thanks ${index}`).reply("Done.");
  });
}

export async function story() {
  const stopped = session({ at: "2026-04-07T10:00:00Z" })
    .user(HOSTILE)
    .reject("Bash", { command: "rm -r data" })
    .interrupt()
    .user("use /tidy-up instead")
    .call("Skill", { skill: "tidy-up" });
  const headless = session({ at: "2026-04-07T12:00:00Z", entrypoint: "sdk-cli" })
    .user("I told you to run")
    .reply("Ran.");
  const box = await scanned([...families(), stopped, headless]);
  const prompts = await box.sql("SELECT id, text FROM prompts ORDER BY time");
  const relabels = prompts.map(({ id, text }) => {
    const verdict = text.startsWith("wrong") ? "correction" : text.startsWith("broken") ? "failure" : "none";
    return { action: "relabel", prompt: id, verdict, repeat: verdict === "failure" };
  });
  recordAll(box.store, () => relabels, new Date());
  const ids = (part) => prompts.filter(({ text }) => text.includes(part)).map(({ id }) => id);
  const keptTyping = [
    { example: REMINDER, routine: false, prompts: ids(REMINDER) },
    { example: HOSTILE, routine: true, prompts: [...ids("wrong, I said 0"), ...ids("HYPERLINK")] },
  ];
  const quotes = [{ prompt: ids(REMINDER)[0], text: `I said 0 ${REMINDER}` }];
  const themes = [{ id: "7e3e01", title: THEME, titledBy: "person", quotes, prompts: ids(REMINDER) }];
  await withHistory(box.store, "write", async (history) => {
    await writeFinding(history, KEPT_TYPING, keptTyping);
    await writeFinding(history, THEMES, themes);
  });
  return audited(box);
}

export function audited(box) {
  return { ...box, audit: (options) => box.read((history) => readAudit(history, box.store, box.host, options)) };
}

/** Every figure, wherever it is in an audit. */
export function figuresIn(value) {
  if (value === null || typeof value !== "object") return [];
  return "open" in value ? [value] : Object.values(value).flatMap(figuresIn);
}
