import { expect, test, vi } from "vitest";
import { connect } from "../../src/hooks/pi-extension.ts";
import { installHooks } from "../../src/setup/hooks/install.ts";
import { thisProgram } from "../../src/setup/hooks/this-program.ts";
import { hooked, ON_LS } from "./hooked.ts";

function fakePi(cwd) {
  const handlers = {};
  const pi = { on: (name, handler) => Object.assign(handlers, { [name]: handler }), sendMessage: vi.fn() };
  const sessionManager = { getSessionId: () => "p1", getSessionFile: () => undefined };
  return { pi, emit: (event) => handlers[event.type](event, { cwd, mode: "print", sessionManager, ui: {} }) };
}

const LIST = { type: "tool_call", toolName: "bash", input: { command: "ls" } };

test("the installed extension blocks a guarded call, and gives a queued prompt's lesson no turn of its own", async () => {
  const box = hooked({ g: { type: "guard", triggers: ON_LS }, k: { triggers: { keywords: ["release"] } } });
  const [{ file }] = installHooks({ ...box, program: thisProgram() }, ["pi"]);
  const { pi, emit } = fakePi(box.cwd);
  (await import(file)).default(pi);
  expect(await emit(LIST)).toEqual({ block: true, reason: expect.stringContaining("Remedy g") });
  await emit({ type: "input", text: "release it", source: "interactive", streamingBehavior: "steer" });
  expect(pi.sendMessage.mock.calls).toMatchObject([
    [{ content: expect.stringContaining("Remedy k") }, { triggerTurn: false }],
  ]);
});

test.each([[["/no/such/toldyou"]], [["echo", "not JSON"]], [["false"]]])(
  "a hook that fails, such as %j, does not disturb Pi",
  async (command) => {
    const { pi, emit } = fakePi("/");
    connect(pi, command);
    expect(await emit({ ...LIST, input: { command: "x".repeat(1_000_000) } })).toBeUndefined();
  },
);
