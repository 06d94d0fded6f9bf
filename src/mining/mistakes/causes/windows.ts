import type { Cause } from "./cause.ts";

export const WINDOWS_CAUSES: Cause[] = [
  {
    name: "Windows path",
    errorTrigger: () => String.raw`[A-Z]:\\+(?:tmp|[a-z])\\|Cannot find module '/[a-z]/`,
    says: [
      /[A-Z]:\\{1,2}(?:tmp|[a-z])\\/,
      /Cannot find module '\/[a-z]\//,
      /[A-Z]:\/Program Files\/Git\/(?!usr|bin|mingw)/,
      /(?<=cd: )[A-Z]:\w+: No such/,
    ],
    holds: ({ output }) => /ENOENT|No such file|Cannot find|not found/i.test(output),
    sharing: [[]],
    mendedBy: ["path", "environment"],
    clarity: 0.75,
    reason: "Git Bash and Windows programs read paths such as `/tmp` and `/c/` differently.",
    advice: "Use relative paths, or Windows paths with forward slashes such as `C:/work`.",
  },
  {
    name: "console encoding",
    says: [/Unicode(?:En|De)codeError: '(?:charmap|gbk|cp\d+|ascii)' codec/],
    sharing: [[]],
    mendedBy: ["environment", "flags"],
    clarity: 0.85,
    reason: "Python does not default to UTF-8 on this machine.",
    advice: "Set `PYTHONUTF8=1`, and open files with `encoding='utf-8'`.",
  },
  {
    name: "bash in PowerShell",
    faultyWord: /^(?:head|tail|grep|sed|awk|export|wc|which|touch|xargs)$/,
    says: [
      /The token '(?:&&|\|\|)' is not a valid statement separator|Missing file specification after redirection operator/,
      /The '<' operator is reserved|Could not find a part of the path '\w:\\dev\\null'/,
      /'(?:head|tail|grep|sed|awk|export|wc|which|touch|xargs)' is not recognized as/,
    ],
    sharing: [[]],
    mendedBy: [],
    clarity: 0.85,
    reason: "This shell is not bash: it lacks heredocs and the Unix tools, and older versions lack `&&`.",
    advice: "Write PowerShell: `;` between commands, here-strings, `Select-String` and `Select-Object`.",
  },
  {
    name: "PowerShell in bash",
    faultyWord: /^[A-Z][a-z]+-[A-Z]\w+$/,
    says: [/\b(?:Get|Set|Select|Remove|New|Write|Test|Where|ForEach|Out)-[A-Z]\w+: command not found/],
    sharing: [[]],
    mendedBy: [],
    clarity: 0.85,
    reason: "This shell is bash, also on Windows, and has no PowerShell cmdlets.",
    advice: "Write bash, or hand the line to `powershell -Command` in single quotes.",
  },
];
