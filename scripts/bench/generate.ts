import { readFileSync } from "node:fs";
import { millisecondsInHour } from "date-fns/constants";
import { packageFile } from "../../src/package-file.ts";
import { parseStory, type Scene, type Step } from "../invent/story.ts";
import { sceneFiles, writeFiles } from "../invent/write-scenes.ts";

const SESSIONS = 900;
const CALLS_PER_PROMPT = 12;
const OUTPUT_LINES = 150;

/** A corpus for those who have none: the demo's conversations, padded with calls to the bulk of real ones. */
export function generateCorpus(home: string): void {
  const story = parseStory(readFileSync(packageFile("fixtures/story.txt"), "utf8"));
  function* scenes(): Generator<Scene> {
    for (let index = 0; index < SESSIONS; index++) {
      const scene = story[index % story.length] as Scene;
      const steps = scene.steps.flatMap((step, at) =>
        step.kind === "prompt" ? [step, ...padding(index * 100 + at)] : step,
      );
      yield { ...scene, steps, cwd: `${scene.cwd}${index % 7}`, startMs: scene.startMs - index * millisecondsInHour };
    }
  }
  writeFiles(home, sceneFiles(scenes()));
}

function padding(seed: number): Step[] {
  return Array.from({ length: CALLS_PER_PROMPT }, (_, call) => {
    const lines = Array.from(
      { length: OUTPUT_LINES },
      (_, line) => `${line}\texport const item${seed + line} = { name: "entry ${call}", size: ${seed} };`,
    );
    return { kind: "run", text: `cat src/module${seed}/part${call}.ts`, output: lines.join("\n"), exitCode: 0 };
  });
}
