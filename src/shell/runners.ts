// Programs that do work of their own and also run a command that they are given: `ssh`, `uv run`, `git rebase --exec`.
import { inlineCommands } from "./inline-code.ts";
import { sedCommands } from "./sed-script.ts";

/** A command line that a program is given to run. */
export interface HandedOn {
  script: string;
  /** It runs on another machine or in a container. */
  remote?: boolean;
  /** It runs on files that the line does not name. */
  fed?: boolean;
}

interface Runner {
  /** Options that are followed by a value. */
  valued?: string;
  /** Words of its own between the options and the command, such as a host's name. */
  operands?: number;
  /** It joins the words and gives them to a shell. */
  joins?: boolean;
  remote?: boolean;
  fed?: boolean;
}

const CONTAINER: Runner = {
  valued: `-e -v -w -u -p -l -h -m --env --env-file --volume --mount --workdir --user --publish --name --network --entrypoint
    --platform --label --memory --cpus --pull`,
  operands: 1,
  remote: true,
};
const TERMINAL: Runner = { valued: "-t -s -n -c -e -x -y -F", joins: true };

const BY_WORDS: [names: string, Runner][] = [
  ["npx,bunx,pnpx,uvx,bun x,pnpm dlx,yarn dlx,npm exec,npm x", { valued: "-p --package --from --with -w --workspace" }],
  ["pnpm exec,yarn exec,bundle exec,rbenv exec,pyenv exec,asdf exec,composer exec,corepack", {}],
  [
    "uv run,poetry run,pipenv run,pdm run,hatch run,pipx run,rye run,pixi run,conda run,mamba run,micromamba run,devbox run",
    { valued: "-n -p -e --name --prefix --python --with --project --directory --extra --group --package --env-file" },
  ],
  ["mise exec,mise x,op run,doppler run,infisical run,volta run,fnm exec,dotenv,dotenvx run", { valued: "-e -f" }],
  ["cross-env,chronic,unbuffer,busybox,torsocks,fakeroot,rtk,call,arch,pkexec,gsudo,winpty,xcrun,ssh-agent,retry", {}],
  ["strace,ltrace,watchexec", { valued: "-o -e -s -p -u -w" }],
  ["sshpass", { valued: "-p -f -d" }],
  ["proxychains,proxychains4,xvfb-run,unshare,systemd-run,runuser", { valued: "-o -e -f -s -p -u" }],
  ["direnv exec,aws-vault exec,chroot,taskset,chrt,gosu,su-exec,script", { operands: 1 }],
  ["wsl", { valued: "-d -u --distribution --user --cd", joins: true }],
  ["git bisect run", {}],
  ["git submodule foreach,start", { joins: true }],
  ["parallel", { valued: "-j -n -N -I -S --jobs", joins: true, fed: true }],
  ["entr", { joins: true }],
  ["tmux send-keys,tmux send,tmux new,tmux new-session,tmux new-window,tmux split-window,tmux run-shell", TERMINAL],
  ["screen", { valued: "-S -dmS -p -X", joins: true }],
  ["ssh", { valued: "-i -p -l -o -F -J -L -R -D -b -c -E -S -W", operands: 1, joins: true, remote: true }],
  ["docker run,docker exec,podman run,podman exec,docker compose run,docker compose exec", CONTAINER],
  ["docker-compose run,docker-compose exec", CONTAINER],
  ["kubectl exec,oc exec", { valued: "-n -c --namespace --container --context", operands: 1, remote: true }],
];
const MAX_NAME_WORDS = 3;
const VALUED_BEFORE_SUBCOMMAND = /^(?:-[CcfLSnp]|--(?:filter|dir|prefix|file|context|namespace|profile|directory))$/;

/** The option whose value is a command line. */
const SCRIPT_OPTIONS = new Map([
  ...["su", "sg", "runuser", "script", "npx", "npm", "mise"].map(
    (name) => [name, /^(?:-[a-z]*c|--command|--call)$/] as const,
  ),
  ["nix-shell", /^--(?:run|command)$/],
  ["nodemon", /^(?:-x|--exec)$/],
]);

/** What a command has other programs run. `words` start with the program's name, and `input` is its standard input. */
export function handedOn(words: string[], input: string | undefined): HandedOn[] {
  const scripts = scriptsIn(words, input);
  if (scripts.length > 0) return scripts;
  let name = "";
  for (let at = 0, count = 0; at < words.length && count < MAX_NAME_WORDS; count++) {
    name = `${name} ${words[at++]}`.trim();
    const runner = BY_WORDS.find(([names]) => `,${names},`.includes(`,${name},`))?.[1];
    if (runner) return commandAfter(runner, words.slice(at), input);
    while (words[at]?.startsWith("-")) at += VALUED_BEFORE_SUBCOMMAND.test(words[at] ?? "") ? 2 : 1;
  }
  return [];
}

function scriptsIn(words: string[], input: string | undefined): HandedOn[] {
  const [program = "", ...args] = words;
  const valuesOf = (option: RegExp) =>
    args.flatMap((arg, at) => {
      const [name = "", ...value] = arg.split("=");
      return option.test(name) ? { script: value.join("=") || (args[at + 1] ?? "") } : [];
    });
  const from = (option: RegExp) => {
    const at = args.findIndex((arg) => option.test(arg));
    return at < 0 ? [] : [{ script: asLine(args.slice(at + 1)) }];
  };
  switch (program) {
    case "trap":
      return args
        .filter((arg) => arg !== "--")
        .slice(0, 1)
        .map((script) => ({ script }));
    case "at":
    case "batch":
      return input ? [{ script: input }] : [];
    case "concurrently":
    case "hyperfine":
      return args.filter((arg) => arg.includes(" ")).map((script) => ({ script }));
    case "sed":
    case "gsed":
      return sedCommands(args).map((script) => ({ script }));
    case "nix":
      return from(/^(?:-c|--command)$/);
    case "fd":
    case "fdfind":
      return from(/^(?:-[xX]|--exec(?:-batch)?)$/).map(({ script }) => ({ script: `${script} "$_"` }));
    case "start-process":
    case "saps":
      return [{ script: args.filter((arg) => !/^-[A-Z][a-z]/.test(arg)).join(" ") }];
    case "git":
      return args.includes("rebase") ? valuesOf(/^(?:-x|--exec)$/) : gitAlias(args);
    default: {
      const option = SCRIPT_OPTIONS.get(program);
      return option ? valuesOf(option) : inlineCommands(words, input).map((script) => ({ script }));
    }
  }
}

/** `git -c alias.p=push p`, and `git config alias.p push`, whose later use no guard could see through. */
function gitAlias(args: string[]): HandedOn[] {
  const at = args.findIndex((arg) => arg.startsWith("alias."));
  if (at < 0) return [];
  const [key = "", ...value] = (args[at] ?? "").split("=");
  const meaning = value.join("=") || args[at + 1];
  const used = args.indexOf(key.slice("alias.".length), at);
  const rest = used < 0 ? "" : asLine(args.slice(used + 1));
  return meaning ? [{ script: `${meaning.startsWith("!") ? meaning.slice(1) : `git ${meaning}`} ${rest}` }] : [];
}

function commandAfter(runner: Runner, args: string[], input: string | undefined): HandedOn[] {
  const { valued = "", joins, remote, fed } = runner;
  const hasValue = valued.split(/\s+/);
  let at = 0;
  for (let operands = runner.operands ?? 0; at < args.length; at++) {
    const word = args[at] ?? "";
    // `mise exec node@22 -- …` names tools before the command.
    if (word === "--" && operands === 0) {
      at++;
      break;
    }
    if (word.startsWith("-")) at += hasValue.includes(word) ? 1 : 0;
    else if (operands > 0) operands--;
    else if (!/^\w+@/.test(word) || !args.includes("--", at)) break;
  }
  const command = args.slice(at);
  if (fed && command.includes(":::")) {
    const template = command.splice(0, command.indexOf(":::")).join(" ");
    const filled = (value: string) =>
      template.includes("{}") ? template.replaceAll("{}", () => value) : `${template} ${value}`;
    return command.slice(1).map((value) => ({ script: filled(value) }));
  }
  // These two are keys that `tmux send-keys` presses.
  const line = joins ? command.join(" ").replace(/ (?:Enter|C-m)\b/g, "\n") : asLine(command);
  if (!line) return input ? [{ script: input, remote }] : [];
  return [{ script: input === undefined ? line : `${line} <<< ${asLine([input])}`, remote, fed }];
}

/** Words as a command line that gives the same words again. */
export function asLine(words: string[]): string {
  return words.map((word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`)).join(" ");
}
