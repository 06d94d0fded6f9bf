import { expect, test } from "vitest";
import { groupSlips } from "../../../src/mining/mistakes/group.ts";
import { reachOf } from "../../../src/mining/mistakes/reach.ts";
import { diagnosed } from "./failure.ts";

const sizes = (slips) => groupSlips(slips).map((mistake) => mistake.slips.length);
const flag = (command, name) => diagnosed(`${command} ${name}`, `unknown flag: ${name}`);

test("one cause is one mistake across shells, paths and agents, and binds no agent", () => {
  const [mistake, ...others] = groupSlips([
    diagnosed("python a.py", "zsh: command not found: python"),
    diagnosed("cd /b && python b.py", "/bin/bash: line 1: python: command not found", [], {
      agent: "codex",
      project: "blog",
    }),
  ]);
  expect([mistake.families, others, reachOf(mistake)]).toEqual([2, [], { project: null, agent: null }]);
});

test("a sandbox's mistake is its agent's alone", () => {
  const refused = () => diagnosed("curl example.com", "curl: (6) Could not resolve host", [], { agent: "codex" });
  expect(reachOf(groupSlips([refused(), refused()])[0])).toEqual({ project: "shop", agent: "codex" });
});

test("flags that recur stay apart, and those left alone are grouped by their command", () => {
  const recurring = [flag("helm list", "--wide"), flag("helm list", "--wide")];
  expect(sizes([...recurring, flag("helm list", "--a1"), flag("helm list", "--b2"), flag("kind get", "--c3")])).toEqual(
    [2, 2, 1],
  );
});

test("an unknown message groups across its paths and numbers, unless it is about what exists", () => {
  const failing = (error) => diagnosed("deploy web", error);
  expect(sizes([failing("Error: a/b.yml: key 3 is invalid"), failing("Error: c/d.yml: key 9 is invalid")])).toEqual([
    2,
  ]);
  expect(sizes([failing("Error: job 'a' not found"), failing("Error: job 'b' not found")])).toEqual([1, 1]);
});

test("groups that would give the same advice everywhere are one mistake", () => {
  const missing = (project) => diagnosed("npm test", "sh: vitest: command not found", [], { project });
  expect(sizes(["shop", "shop", "blog", "blog"].map(missing))).toEqual([4]);
});
