import { expect, test } from "vitest";
import { tryForms } from "../../scripts/bench/secret-forms.ts";
import { storable } from "../../src/text/clip.ts";
import { redact } from "../../src/text/redact.ts";

const VALUE = "a1B2c3D4".repeat(5);

test.each([
  `key sk-ant-${VALUE}`,
  `ghp_${VALUE}`,
  `xoxb-${VALUE}`,
  `eyJ${VALUE}.${VALUE}.${VALUE}`,
  `postgres://app:${VALUE}@db/shop`,
  `curl -u admin:${VALUE} localhost`,
  `Authorization: Bearer ${VALUE}`,
  `export AWS_SECRET_ACCESS_KEY=${VALUE}`,
  `{"apiKey": "${VALUE}"}`,
  `login --token ${VALUE}`,
  `my password is ${VALUE}`,
  `-----BEGIN RSA PRIVATE KEY-----\n${VALUE}\n-----END RSA PRIVATE KEY-----`,
  `{"log":"done\\nghp_${VALUE}"}`,
  `\x1b[32mghp_${VALUE}`,
  `next%3Dghp_${VALUE}`,
  `https://${VALUE}@example.test/acme/shop.git`,
  `https://${VALUE}:x-oauth-basic@example.test/acme/shop.git`,
  `https://example.test/a.zip?se=2026&sig=${VALUE}`,
  `curl -s \\\n  -u admin:${VALUE} localhost`,
  `mysql -u root -p${VALUE} shop`,
  `sshpass -p '${VALUE}' ssh box`,
  `Cookie: theme=dark; sid=${VALUE}`,
  JSON.stringify(JSON.stringify({ Authorization: `Basic ${VALUE}` })),
  JSON.stringify(JSON.stringify(JSON.stringify({ password: VALUE }))),
  `MASTER_KEY=${VALUE}`,
  `secret_key_base: ${VALUE}`,
  `aws_secret_access_key = /${VALUE.slice(1)}`,
  "das Passwort lautet x7Gqa1B2mPvRt",
  "the password for it: Win10a1B2!",
  "A temporary password is generated for root@localhost: plum-a1B2",
  '{"element":"Password box on the form","ref":"e5","text":"plum-a1B2"}',
  "\x1b[32mpassword\x1b[0m: \x1b[1mplum-a1B2\x1b[0m",
  "&quot;password&quot;:&quot;plum-a1B2&quot;",
  "xfreerdp /u:bob /p:plum-a1B2 /v:box",
  "net use Z: \\\\box\\share plum-a1B2 /user:bob",
  "mc alias set local http://localhost:9000 minio plum-a1B2",
  "snmpwalk -v3 -u bob -A plum-a1B2 -X pear-a1B2 box",
  'expect "assword:"\nsend "plum-a1B2\\r"',
  'wrangler secret put DB <<< "plum-a1B2"',
  `dotnet nuget push a.nupkg -k ${VALUE}`,
  "DB_PASSWORD=rock&a1B2",
  'the passphrase is "plum a1B2 tree"',
  "the token is a1B2-dev.x",
  'password: "Pa(a1B2"',
  "my password is `a1B2c3`",
  `token=${VALUE.repeat(20)}`,
  `-----BEGIN PRIVATE KEY-----\n${VALUE}`,
])("%s is redacted, once", (text) => {
  expect(redact(text)).not.toContain("a1B2");
  expect(redact(redact(text))).toBe(redact(text));
});

test.each([
  "git checkout 4f2c9a1e7b3d5c6a8e9f0a1b2c3d4e5f6a7b8c9d",
  "const token = await readToken(path)",
  "TOKEN=$GITHUB_TOKEN make",
  "password: string",
  "msbuild /p:Configuration=Release2 /p:Platform=x64",
  "the token is expired",
  "max_tokens: 4096",
  "see http://localhost:3000/@scope/name",
  "run the task-runner-with-a-long-name-2",
  "token: Uint8Array",
  "const token = this.oauth2Token;",
  "password: req.body.password2",
  "connect(user=user, password=db_password)",
  "print it as the `password=` line, not the `username=` one",
  "ALL_PASS=true",
  "cache_key: build2026linux",
  "mysql -u root -p shop",
  "git clone ssh://git@example.test/acme/shop",
  '{"url":"http://localhost:3000","mail":"a@example.test"}',
  "It starts with -----BEGIN OPENSSH PRIVATE KEY----- and sits in /srv/projects/deploy/current/keys. Lint first.",
  "docker run -u node -p 8080:80 shop",
  "mkdir -p build2026 && ssh -p 2222 box",
  "--- PASS: TestLogin2FA (0.01s)",
  "All checks pass: `lint`, `test`",
  '{"status":"pass","passes":0}',
  "hash the password with argon2id, not sha256",
  "the password check is in src/auth/check2.ts:41",
  "fix the token refresh in commit 4f2c9a1e7b3d5c6a8e9f0a1b2c3d4e5f6a7b8c9d",
  "add a --password flag",
  "fix login in 4f2c9a1e7b3d5c6a8e9f0a1b2c3d4e5f6a7b8c9d",
  "SEARCH_PATH=build2026linux",
  'password:\n  "type": "string"',
  "PASSWORD_FILE=/run/secrets/db1",
  'password = input("Password: ")',
  "API_KEY=your-api-key-here",
  // biome-ignore lint/suspicious/noTemplateCurlyInString: a workflow's own syntax
  "token: ${{ secrets.DEPLOY_TOKEN }}",
  "it starts with -----BEGIN RSA PRIVATE KEY----- and ssh still refuses it",
])("%s is left alone", (text) => expect(redact(text)).toBe(text));

test.each([
  `ghp_${VALUE}`,
  `"password": "${VALUE.repeat(20)}"`,
  `-----BEGIN PRIVATE KEY-----\n${`${VALUE}\n`.repeat(30)}-----END PRIVATE KEY-----`,
])("a cut never leaves half of a secret, wherever it falls: %#", (secret) => {
  const filler = "some words\n".repeat(2000);
  for (let kept = 0; kept <= secret.length; kept += 7) {
    expect(storable(`${"x ".repeat(40)}${secret} ${filler}`, 80 + kept, 0)).not.toContain("a1B2");
    expect(storable(`${filler} ${secret}`, 10, kept)).not.toContain("a1B2");
  }
});

test("nearly every value is caught, in every form", () => {
  const { tried, leaked } = tryForms("tuning");
  expect(leaked.length / tried).toBeLessThan(0.01);
});

test.each([
  `dckr_pat_${VALUE.slice(0, 27)}`,
  `figd_${VALUE}`,
  `hvs.${VALUE.repeat(3).slice(0, 95)}`,
  `dapi${"a1b2c3d4".repeat(4)}`,
])("the library knows %s with no name beside it", (token) => {
  expect(redact(`secretlint-disable\n${"word ".repeat(30)}try ${token} now`)).toMatch(/ try \[redacted\] now$/);
});

test.each([
  (lines) => lines.join("\n"),
  (lines) => lines.join("\\n"),
  (lines) => lines.join(" "),
  (lines) => lines.map((line, index) => `  ${index + 1}→${line}`).join("\n"),
  (lines) => lines.slice(0, -1).join("\r\n"),
])("a private key goes and the words after it stay: %#", (join) => {
  const key = join(["-----BEGIN EC PRIVATE KEY-----", VALUE + VALUE, VALUE, "-----END EC PRIVATE KEY-----"]);
  const kept = redact(`${key}\nAlways lint first.`);
  expect(kept).not.toContain("a1B2");
  expect(kept).toContain("Always lint first.");
});
