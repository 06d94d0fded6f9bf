// The launcher's text. It outlives the Node and the package that wrote it, so it relies on neither.
import { statSync } from "node:fs";
import { quote } from "shlex";

export interface LauncherPaths {
  store: string;
  node: string;
  bin: string;
  /** A file whose presence says that the person has been told that toldyou is gone. */
  toldGone: string;
}

/** Tells this launcher from that of release 0.1, which did not search. */
export const LAUNCHER_MARK = "toldyou launcher, format 2";

const WRITABLE_BY_ALL = 0o002;
const VERSION = /\d+\.\d+\.\d+.*/;
const IS_NEW_ENOUGH = "const [a, b] = process.versions.node.split('.'); process.exit(a * 1000 + +b >= 20019 ? 0 : 1)";
/** The prefixes under which package and version managers put Node, as shell patterns. */
const PREFIXES = [
  "/opt/homebrew /usr/local /usr /opt/local /home/linuxbrew/.linuxbrew /snap/node/current /run/current-system/sw",
  "/opt/homebrew/opt/node* /usr/local/opt/node* ~/.nix-profile ~/.local ~/.npm-global ~/n",
  "~/.nvm/versions/node/* ~/.config/nvm/versions/node/* ~/.local/share/nvm/* ~/.nodenv/versions/*",
  "~/.local/share/fnm/node-versions/*/installation ~/.fnm/node-versions/*/installation",
  "~/Library/Application\\ Support/fnm/node-versions/*/installation",
  "~/.asdf/installs/nodejs/* ~/.local/share/mise/installs/node/*",
  "~/.volta/tools/image/node/* ~/.volta/tools/image/packages/toldyou",
];

const GONE =
  "toldyou, or the Node that it ran on, is gone, so its lessons and guards are off. Install it again. To be rid of it, run `toldyou uninstall` before you remove it.";
/** What each agent shows to the person, and not to the model. */
const GONE_REPLIES = { pi: JSON.stringify({ notice: GONE }), others: JSON.stringify({ systemMessage: GONE }) };

export function shellLauncher({ store, node, bin, toldGone }: LauncherPaths): string {
  return `#!/bin/sh
# ${LAUNCHER_MARK}. The agents' hooks and the scheduled scan run this.
export TOLDYOU_HOME=${quote(store)}
node=${quote(node)}
bin=${quote(bin)}
[ -x "$node" ] && [ -f "$bin" ] && exec "$node" "$bin" "$@"

# An upgrade has moved one of them. A scheduler's PATH has neither, so look where they are usually put.
PATH=\${PATH:+$PATH:}/usr/bin:/bin
named=$bin
see_node() { [ -x "$node" ] || { [ -x "$1" ] && "$1" -e ${quote(IS_NEW_ENOUGH)} </dev/null >/dev/null 2>&1 && node=$1; }; }
see_bin() { [ ! -f "$named" ] && [ -f "$1" ] && { [ ! -f "$bin" ] || [ "$1" -nt "$bin" ]; } && bin=$1; }
see_node "$(command -v node)"
for path in ${inAnyVersion(node)}; do see_node "$path"; done
for path in ${inAnyVersion(bin)}; do see_bin "$path"; done
for prefix in ${PREFIXES.join(" \\\n  ")}; do
  see_node "$prefix/bin/node"
  see_bin "$prefix/lib/node_modules/toldyou/bin/toldyou.js"
done
[ -x "$node" ] && [ -f "$bin" ] && exec "$node" "$bin" "$@"
[ -x "$node" ] && PATH=\${node%/*}:$PATH
# A version manager's stand-in can outlive the package, so it is tried first.
toldyou --version </dev/null >/dev/null 2>&1 && exec toldyou "$@"

[ "$1" = hook ] || { echo "toldyou, or the Node that it ran on, is gone." >&2; exit 127; }
# A hook that fails would disturb the agent on every call. The person is told once, when a session starts,
# in an agent that can show a notice.
told=${quote(toldGone)}
case $2$(cat) in copilot* | opencode*) ;; *'"SessionStart"'* | *'"session_start"'*)
  if [ ! -e "$told" ] && touch "$told" 2>/dev/null; then
    if [ "$2" = pi ]; then echo ${quote(GONE_REPLIES.pi)}
    else echo ${quote(GONE_REPLIES.others)}
    fi
  fi
esac
exit 0
`;
}

/** A shell pattern for the same path under another version, which finds it wherever its installer keeps versions. */
function inAnyVersion(path: string): string {
  const names = path.split("/");
  const patterns = names.map((name, at) => {
    if (!VERSION.test(name)) return name && quote(name);
    // In a folder such as /tmp, another user could put a "version" of their own.
    const folder = statSync(names.slice(0, at).join("/") || "/", { throwIfNoEntry: false });
    return folder && folder.mode & WRITABLE_BY_ALL ? quote(name) : `${quote(name.replace(VERSION, ""))}*`;
  });
  return patterns.join("/");
}

/** For Windows, where no one shell serves every agent. Whichever Node is on the PATH runs it. */
export function nodeLauncher({ store, bin, toldGone }: LauncherPaths): string {
  return `// ${LAUNCHER_MARK}. The agents' hooks and the scheduled scan run this.
const { existsSync, readFileSync, writeFileSync } = require("node:fs");
const { delimiter, dirname, join } = require("node:path");
process.env.TOLDYOU_HOME = ${JSON.stringify(store)};
const bin = ${JSON.stringify(bin)};
const inPrefix = (folder) => join(folder, "node_modules/toldyou/bin/toldyou.js");
const prefixes = [dirname(process.execPath), ...(process.env.PATH ?? "").split(delimiter)];
const found = existsSync(bin) ? bin : prefixes.filter(require("node:path").isAbsolute).map(inPrefix).find(existsSync);
const told = ${JSON.stringify(toldGone)};
if (found) require(found);
else if (process.argv[2] !== "hook") {
  console.error("toldyou is gone.");
  process.exitCode = 127;
} else {
  // A hook that fails would disturb the agent on every call. The person is told once, when a session starts.
  try {
    if (/"SessionStart"|"session_start"/.test(readFileSync(0, "utf8")) && !/copilot|opencode/.test(process.argv[3])) {
      writeFileSync(told, "", { flag: "wx" });
      console.log(process.argv[3] === "pi" ? ${JSON.stringify(GONE_REPLIES.pi)} : ${JSON.stringify(GONE_REPLIES.others)});
    }
  } catch {}
}
`;
}
