import { expect, test } from "vitest";
import { gemini } from "../../src/agents/gemini.ts";
import { agentSettings } from "../../src/agents/settings.ts";
import { sandbox } from "../support/sandbox.ts";

test.each([
  [{ maxAge: "12h" }, 0.5],
  [{ maxAge: "2w" }, 14],
  [{ maxAge: "3m" }, 90],
  [{ maxAge: "soon" }, 30],
  [{ enabled: false, maxAge: "1d" }, undefined],
])("with %j Gemini CLI keeps sessions for %s days", (sessionRetention, days) => {
  const box = sandbox();
  box.write(".gemini/settings.json", `// mine\n${JSON.stringify({ general: { sessionRetention } })}`);
  expect(gemini.retention(box.host, agentSettings)?.days).toBe(days);
});
