import { copyFileSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { storeAt } from "../../src/home/home.ts";
import { promoteCandidate } from "../../src/queue/promote.ts";
import { scan } from "../../src/scan/scan.ts";
import { parseStory } from "./story.ts";
import { sceneFiles, writeFiles } from "./write-scenes.ts";

/** On this day the story's author accepted the lesson about pnpm, so that the demo has an effect to show. */
const ACCEPTED = new Date("2026-11-14T10:00:00Z");
const HOME = "fixtures/demo/home";

rmSync(HOME, { recursive: true, force: true });
writeFiles(HOME, sceneFiles(parseStory(readFileSync("fixtures/story.txt", "utf8"))));
copyFileSync("fixtures/story-rules.md", join(HOME, ".claude/CLAUDE.md"));

const store = storeAt(mkdtempSync(join(tmpdir(), "toldyou-demo-")));
const host = { env: {}, userHome: store.folder, platform: process.platform, cwd: process.cwd(), now: () => ACCEPTED };
const { queue } = await scan(host, store, { paths: [HOME], withQueue: true });
const candidate = queue?.candidates.find(({ kind, summary }) => kind === "instruction" && summary.includes("pnpm"));
if (!candidate) throw new Error("The story no longer yields an instruction about pnpm.");
promoteCandidate(store, candidate, host);
copyFileSync(store.journal, "fixtures/demo/journal.jsonl");
rmSync(store.folder, { recursive: true });
