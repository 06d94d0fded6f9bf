import { readFileSync, rmSync } from "node:fs";
import { parseStory } from "./story.ts";
import { sceneFiles, writeFiles } from "./write-scenes.ts";

rmSync("fixtures/demo/home", { recursive: true, force: true });
writeFiles("fixtures/demo/home", sceneFiles(parseStory(readFileSync("fixtures/story.txt", "utf8"))));
