export type Step =
  | { kind: "prompt" | "reply" | "edit" | "read" | "skill" | "subagent"; text: string }
  | { kind: "run"; text: string; output: string; exitCode: number }
  | { kind: "reject"; text: string; feedback: string }
  | { kind: "interrupt" };

/** An invented session, before it is written in its agent's format. */
export interface Scene {
  agent: string;
  cwd: string;
  branch: string;
  startMs: number;
  headless: boolean;
  /** It opens with a copy of the scene before. */
  fork: boolean;
  steps: Step[];
}

const PLAIN_STEPS = { ">": "prompt", "<": "reply", "~": "edit", "@": "read", "*": "skill", "&": "subagent" } as const;

/** Reads the notation that fixtures/story.txt explains. */
export function parseStory(story: string): Scene[] {
  const scenes: Scene[] = [];
  for (const line of story.split("\n")) {
    const [mark = "", text] = [line[0], line.slice(2).replaceAll("\\n", "\n")];
    const scene = scenes.at(-1);
    if (mark === "#") scenes.push(sceneOf(text));
    else if (scene && mark === "=") scene.fork = true;
    else if (scene && mark === "!") {
      const [, exitCode, output] = /^(\d+) (.*)/s.exec(text) ?? [];
      Object.assign(scene.steps.at(-1) ?? {}, { exitCode: Number(exitCode), output });
    } else scene?.steps.push(...stepsOf(mark, text));
  }
  return scenes;
}

function sceneOf(heading: string): Scene {
  const [day, time, agent = "", project, branch = "", mode] = heading.split(" ");
  const startMs = Date.parse(`${day}T${time}Z`);
  return { agent, cwd: `/home/dev/${project}`, branch, startMs, headless: mode === "headless", fork: false, steps: [] };
}

function stepsOf(mark: string, text: string): Step[] {
  if (mark in PLAIN_STEPS) return [{ kind: PLAIN_STEPS[mark as keyof typeof PLAIN_STEPS], text }];
  if (mark === "$") return [{ kind: "run", text, output: "ok", exitCode: 0 }];
  if (mark === "^") return [{ kind: "interrupt" }];
  const [command = "", feedback = ""] = text.split(" | ");
  return mark === "x" ? [{ kind: "reject", text: command, feedback }] : [];
}
