import type { CauseName } from "../../signals/failures/causes.ts";

const OUTSIDE = "outside the sandbox from the start";

/**
 * What to do about each known cause, and why. `{subject}`, `{head}` and `{program}` are filled in. A fix that was seen
 * takes the place of the advice where it says more. Without advice, only a fix or the person can say what to do.
 */
export const ADVICE: Record<CauseName, { advice?: string; reason: string }> = {
  "sandbox port": {
    advice: `Ask to run anything that starts a server ${OUTSIDE}`,
    reason: "The sandbox lets no process listen on a port.",
  },
  "sandbox git": {
    advice: `Ask to run git commands that write ${OUTSIDE}`,
    reason: "The sandbox does not let git write to `.git`.",
  },
  "sandbox cache": {
    advice: "Point the cache of {program} at a writable folder, or ask to run it outside the sandbox",
    reason: "The sandbox does not let tools write to their caches.",
  },
  "sandbox network": {
    advice: `Ask to run commands that need the network ${OUTSIDE}`,
    reason: "The sandbox has no network.",
  },
  "sandbox file": {
    advice: "Keep what you write inside the workspace, or ask to run {program} outside the sandbox from the start",
    reason: "The sandbox protects other folders.",
  },
  sandbox: {
    advice: "Ask to run {program} outside the sandbox when it reaches beyond the workspace",
    reason: "The sandbox refuses it.",
  },
  "long sleep": {
    advice: "Do not start a command with a long `sleep`: run the job in the background, or wait in an `until` loop",
    reason: "The agent's shell refuses it.",
  },
  "kills its own shell": {
    advice: "Stop a process by its id, not with `pkill -f`",
    reason: "The pattern also matches the command line of the shell that runs `pkill`.",
  },
  "bash in PowerShell": {
    advice: "Write PowerShell here: `;` between commands, here-strings, `Select-String` and `Select-Object`",
    reason: "This shell is not bash.",
  },
  "PowerShell in bash": {
    advice: "Write bash here, or hand the line to `powershell -Command` in single quotes",
    reason: "This shell is bash, and has no PowerShell cmdlets.",
  },
  "Windows path": {
    advice: "Use relative paths, or Windows paths with forward slashes such as `C:/work`",
    reason: "Git Bash and Windows programs read paths such as `/tmp` and `/c/` differently.",
  },
  glob: {
    advice: "Quote arguments that hold `*`, `?` or brackets, and use `find` for files that may not exist",
    reason: "The shell stops the whole command when an unquoted glob matches nothing.",
  },
  "reserved variable": {
    advice: "Do not name a shell variable {subject}",
    reason: "The shell reserves that name.",
  },
  "equals sign": {
    advice: "Quote separators such as `'==='`, and compare with `=` inside `[ ]`",
    reason: "zsh looks up a word that starts with `=` as a program.",
  },
  "exclamation mark": {
    advice: "Keep `!` out of inline code and filters: put them in a file, or in a heredoc with a quoted delimiter",
    reason: "The `!` is escaped or expanded before the program sees it.",
  },
  "empty word": {
    advice: "Keep a command on one line, and start it with a program rather than a variable that may be empty",
    reason: "The shell was given an empty word to run.",
  },
  "parentheses in a path": {
    advice: "Quote paths that hold parentheses",
    reason: "The shell reads them as its own syntax.",
  },
  "dollar in a path": {
    advice: "Put paths that hold `$` in single quotes",
    reason: "The shell takes that part of the name for a variable, and leaves it out.",
  },
  "protected file": {
    advice: "To replace a file on purpose, use `command cp`, `command mv`, `command rm` or `>|`",
    reason: "This shell is set to ask or refuse first, and nobody can answer it.",
  },
  "deleted folder": {
    advice: "Change to another folder before removing the one that the shell is in",
    reason: "The shell was left in a folder that no longer exists.",
  },
  backticks: {
    advice: "Put text that holds backticks in single quotes",
    reason: "The shell runs whatever stands between backticks inside double quotes.",
  },
  "shell syntax": {
    advice: "Move commands with nested quotes or long logic into a script file",
    reason: "The shell could not parse the line.",
  },
  "pattern read as a flag": {
    advice: "Put `-e` before a {program} pattern that starts with a dash",
    reason: "It reads such a pattern as an option.",
  },
  "unknown flag": { advice: "Do not pass {subject} to {head}", reason: "" },
  "unknown command": {
    advice: "Do not ask {program} for {subject}: list the commands that it has here first",
    reason: "",
  },
  "wrong arguments": { reason: "" },
  "unknown value": {
    advice: "Look up the names that {head} takes, and do not guess one such as {subject}",
    reason: "",
  },
  "regex syntax": {
    advice: "Give {program} `-F` to search for plain text, and otherwise escape brackets as its own syntax asks",
    reason: "The pattern is not a regular expression that it accepts.",
  },
  "nothing selected": {
    advice: "Look up the exact name of a test or package, and where it is run from, before selecting it with {head}",
    reason: "The selection matched nothing.",
  },
  "hook rule": {
    advice: "Check your changes against the lint rule {subject} before {head}",
    reason: "A git hook enforces it.",
  },
  "git hook": {
    advice: "Run the checks of the git hooks, and mend what they find, before {head}",
    reason: "A hook runs the project's checks, and stops git when one fails.",
  },
  "git lock": {
    advice: "Run git commands that write one after another, never as parallel calls",
    reason: "Only one of them can hold the index at a time.",
  },
  "ignored path": { advice: "Leave {subject} out of `git add`", reason: "The repository ignores it." },
  "branch in a worktree": {
    advice:
      "Look at `git worktree list` before checking out or deleting a branch, and work on it where it is checked out",
    reason: "Only one worktree can hold a branch.",
  },
  "uncommitted changes": {
    advice: "Look at `git status` before {head}, and commit or stash your own changes first",
    reason: "git will not move the branch over uncommitted changes.",
  },
  "divergent branches": {
    advice: "Give `git pull` either `--rebase` or `--no-rebase`",
    reason: "This checkout has no default for branches that have diverged.",
  },
  "no upstream": {
    advice: "Push a new branch with `git push -u origin HEAD`",
    reason: "The branch does not yet track one of its own name.",
  },
  "protected branch": {
    advice: "Push to a branch of your own, and open a pull request",
    reason: "The repository's rules refuse this push.",
  },
  "main branch": {
    advice: "Do not assume a branch named {subject}: look up the default with `git remote show origin`",
    reason: "This checkout has no such branch.",
  },
  "missing program": {
    advice: "Do not call {subject}: use a program that is installed, or ask for it",
    reason: "It is not on the PATH of the agent's shell.",
  },
  "missing dependency": {
    advice: "Install the project's dependencies before running {head} in a new checkout",
    reason: "It calls a program that is not installed.",
  },
  "missing Python module": {
    advice: "Run {program} in the project's own Python environment, and import only what that has installed",
    reason: "The Python that was used lacks the module.",
  },
  "missing module": {
    advice: "Import {subject} only from a package that depends on it, once its dependencies are installed",
    reason: "",
  },
  "module system": {
    advice: "Name a script `.mjs` if it uses `import` or a top-level `await`, and `.cjs` if it uses `require`",
    reason: "The code was run as the other kind of module.",
  },
  "package manager": {
    advice: "Use the package manager that the project's lock file belongs to, not {program}",
    reason: "",
  },
  "runtime version": {
    advice: "Switch to the runtime version that the project asks for before running {head}",
    reason: "The shell's default is another version.",
  },
  "unset variable": {
    advice: "Load the settings that define {subject} before running {head}",
    reason: "The agent's shell does not have that variable.",
  },
  "stale build": {
    advice: "Build the project's packages before running {head}",
    reason: "It imports build output that is missing or out of date.",
  },
  "locked file": {
    advice: "Make sure that no running program holds the files, such as an earlier build of it, before {head}",
    reason: "A file that is in use cannot be replaced.",
  },
  "text encoding": {
    advice: "Set `PYTHONUTF8=1` when running Python here",
    reason: "The system's default encoding is not UTF-8.",
  },
  "not executable": { advice: "Run {subject} through its interpreter", reason: "It is not executable." },
  "no terminal": {
    advice: "Use the non-interactive form of {head}, or ask the person to run it",
    reason: "The agent's shell has no terminal.",
  },
  "inline script": {
    advice: "Write a script with quotes, backslashes or several statements to a file, and run that with {program}",
    reason: "The inline code did not parse as it arrived.",
  },
  "guessed schema": {
    advice: "Read a table's schema before querying it",
    reason: "The query names a table or column that the database lacks.",
  },
  "wrong folder": {
    advice: "Start a command with `cd` to an absolute path, or give it absolute paths",
    reason: "It ran in another folder than it assumed.",
  },
  "missing path": { reason: "" },
};
