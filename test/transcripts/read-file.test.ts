import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { packageFile } from "../../src/package-file.ts";
import { discoverIn } from "../../src/transcripts/discover.ts";
import { readRows } from "../support/read-rows.ts";
import { session } from "../support/transcript.ts";

const PROMPTS = ["Rename the café menu loader", "No, keep the old name exported too"];
const fixtures = discoverIn([packageFile("fixtures/formats")]).files.map(({ path }) => [basename(path), path]);

test("there is a fixture for every form of every agent", () => expect(fixtures).toHaveLength(10));

describe.each(fixtures)("%s", (name, path) => {
  const text = readFileSync(path, "utf8");

  test("gives the prompts, the reply and the call with its outcome", () => {
    const { prompts, of, drift, brokenCount } = readRows(text, name);
    expect(prompts()).toEqual(PROMPTS);
    expect(of("message").map((message) => message.text)).toEqual(["Renamed."]);
    const outcome = name.startsWith("cursor")
      ? { outcome: "unknown" }
      : { outcome: "failed", exitCode: 2, error: expect.stringMatching(/^No rule to make target(\nExit Code: 2)?$/) };
    expect(of("call")).toMatchObject([{ tool: "shell", text: "make chek", ...outcome }]);
    expect({ drift, brokenCount }).toEqual({ drift: false, brokenCount: 0 });
  });

  test("points each prompt at a line at or just before its text", () => {
    const lines = text.split("\n");
    for (const prompt of readRows(text, name).of("prompt")) {
      expect(lines.slice(prompt.line - 1, prompt.line + 5).join("")).toContain(prompt.text);
    }
  });

  test("reads the same with a BOM, CRLF and trailing blank lines", () => {
    const essence = ({ moments }) => moments.map(({ id, line, text }) => ({ id, line, text }));
    const saved = readRows(`\ufeff${text.replaceAll("\n", "\r\n")}\r\n  \r\n`, name);
    expect(essence(saved)).toEqual(essence(readRows(text, name)));
    expect(saved.brokenCount).toBe(0);
  });
});

describe("bad input", () => {
  const [first, second, third] = session().user("one").user("two\u2028lines").user("three").text().split("\n");

  test("a broken line costs that line only, and is located", () => {
    const { prompts, broken } = readRows(`${first}\n${second.slice(0, 40)}\n\n42\n${third}\n`);
    expect(prompts()).toEqual(["one", "three"]);
    expect(broken.map(({ line }) => line)).toEqual([2, 4]);
  });

  test("a row of an unexpected shape costs that row only", () => {
    const { prompts, broken } = readRows(session().user("one").user([null]).user("three").rows);
    expect(prompts()).toEqual(["one", "three"]);
    expect(broken).toEqual([{ line: 2, reason: "a row of an unexpected shape" }]);
  });

  test("a half-written last line is not broken, and a whole one needs no newline", () => {
    expect(readRows(`${first}\n${second.slice(0, 40)}`)).toMatchObject({ brokenCount: 0 });
    expect(readRows(`${first}\n${third}`).prompts()).toEqual(["one", "three"]);
  });

  test("rows survive leading NUL bytes and U+2028", () => {
    expect(readRows(`\0\0${first}\n${second}\n`).prompts()).toEqual(["one", "two\u2028lines"]);
  });

  test("two rows on one line are counted as a broken line", () => {
    expect(readRows(`${first}\n${second}${third}\n`).broken).toEqual([{ line: 2, reason: "not valid JSON" }]);
  });

  test("a line that is not UTF-8 is counted and never stored garbled, and a lone surrogate is replaced", () => {
    const bytes = Buffer.from(session().user("a\ud800b").user("c@d").user("really \ufffd").text());
    bytes[bytes.indexOf("@")] = 0xff;
    const { prompts, broken } = readRows(bytes);
    expect(prompts()).toEqual(["a\ufffdb", "really \ufffd"]);
    expect(broken).toEqual([{ line: 2, reason: "not UTF-8" }]);
  });

  test.each(["", '{"level":"info","type":"user"}\n', "not json\n", '{"role":"user","content":"a chat log"}\n'])(
    "%j is no transcript",
    (text) => expect(readRows(text)).toMatchObject({ transcript: undefined, brokenCount: 0 }),
  );

  test("replies with no recognised prompt are format drift, but a headless run is not", () => {
    expect(readRows(session().row({ type: "human", text: "hi" }).reply("Hello").rows).drift).toBe(true);
    expect(readRows(session().user("<system-reminder>context</system-reminder>").reply("Hello").rows).drift).toBe(true);
    expect(readRows(session().user("<command-name>/commit</command-name>").reply("Done").rows).drift).toBe(false);
    expect(readRows(session({ entrypoint: "sdk-cli" }).user("hi").reply("Hello").rows).drift).toBe(false);
  });
});

describe("compressed files", () => {
  const content = readFileSync(packageFile("fixtures/formats/codex-legacy.jsonl"));
  // One Zstandard frame that holds one raw block.
  const frame = Buffer.concat([Buffer.from("28b52ffd0058", "hex"), Buffer.alloc(3), content]);
  frame.writeUIntLE((content.length << 3) | 1, 6, 3);

  test("read like their plain twin", () => expect(readRows(frame, "rollout.jsonl.zst").prompts()).toEqual(PROMPTS));

  test("with gzip too, and give what they can when they are cut off", () => {
    expect(readRows(gzipSync(content), "rollout.jsonl.gz")).toMatchObject({ brokenCount: 0, agent: "codex" });
    const members = Buffer.concat([gzipSync(content), gzipSync(content).subarray(0, 30)]);
    const { prompts, broken } = readRows(members, "rollout.jsonl.gz");
    expect(prompts()).toEqual(PROMPTS);
    expect(broken).toMatchObject([{ reason: expect.stringContaining("unpacked") }]);
  });

  test("are reported when they cannot be unpacked", () => {
    expect(readRows(Buffer.from("this is not compressed at all"), "rollout.jsonl.zst").broken[0].reason).toContain(
      "unpacked",
    );
  });
});

test("long rows keep their accents, wherever text is taken from them", () => {
  const long = "é".repeat(4000);
  const builder = session({ cwd: "/home/dev/café", branch: "naïve" });
  builder
    .user([{ type: "tool_result", tool_use_id: "t", content: long }])
    .user(long)
    .reply(long)
    .fail("make", long);
  const { moments, sessions } = readRows(builder.rows);
  expect(sessions).toMatchObject([{ cwd: "/home/dev/café", branch: "naïve" }]);
  const kept = moments.flatMap(({ kind, text, error }) => (kind === "usage" ? [] : (error ?? text).slice(0, 2)));
  expect(kept).toEqual(["éé", "éé", "éé"]);
});

test("token counts written as text are added, not joined", () => {
  const { rows } = session().reply("hi");
  rows[0].message.usage = { input_tokens: "5", cache_creation_input_tokens: "2", output_tokens: 1e300 };
  expect(readRows(rows).of("usage")).toMatchObject([{ inputTokens: 7, outputTokens: 0 }]);
});
