// An invented instruction file of 200 rules. Its bans name the commands that agents run most, which is the slow case.

const list = (text: string) => text.trim().split(/\s*[,\n]\s*/);

const SWAPS = list(`rg>grep, fd>find, pnpm>npm, pnpm dlx>npx, uv run>python, uv add>pip install, make test>go test,
  make build>go build, bat>cat, eza>ls, sd>sed, xh>curl, trash>rm, git switch>git checkout, just check>cargo check`);
const BANS =
  list(`git push --force, git add -A, git add ., git commit --amend, git reset --hard, git stash, git clean -fd,
  --no-verify, rm -rf, sudo, npm publish, gh pr merge, terraform apply, kubectl delete, docker push, pkill, git rebase -i,
  chmod 777, yarn, wget`);
const FILES = list(`dist/, vendor/, go.sum, pnpm-lock.yaml, package-lock.json, CHANGELOG.md, .env, src/generated/,
  db/migrations/, Cargo.lock`);
const CHECKS = list("make lint, pnpm test, cargo clippy, go vet, ruff check");
const AREAS = list("billing, search, auth, upload, report, queue, export, profile, gateway, schedule");
const PER_AREA = [
  "The AREA service lives in `services/AREA/`.",
  "Start the AREA service with `make run-AREA`.",
  "Read `docs/AREA.md` before changing how AREA works.",
  "Seed the AREA tables with `./scripts/seed-AREA.sh`.",
  "Use `AREAClient` for every call to the AREA service.",
  "Keep AREA handlers under fifty lines.",
  "Never log the payload of AREA requests.",
  "Add a regression test with every fix to AREA.",
  "Ask before changing the public AREA interface.",
  "Update the AREA section of the README when its behaviour changes.",
  "Errors from AREA carry a code and a plain message.",
  "Prefer small pure functions in the AREA module.",
  "Do not add dependencies to the AREA package.",
  "The AREA team reviews changes to its schema.",
  "Write comments in AREA that say why, and leave out what.",
];

export function rulesFile(): string {
  const rules = [
    ...SWAPS.map((pair) => `Use \`${pair.replace(">", "` instead of `")}\`.`),
    ...BANS.map((command) => `Never use \`${command}\`.`),
    ...FILES.map((path) => `Do not edit \`${path}\` by hand.`),
    ...CHECKS.map((command) => `Run \`${command}\` before committing.`),
    ...AREAS.flatMap((area) => PER_AREA.map((rule) => rule.replaceAll("AREA", area))),
  ];
  return `# Rules\n\n${rules.map((rule) => `- ${rule}\n`).join("")}`;
}
