const VERBS =
  "Get|Set|New|Remove|Move|Copy|Rename|Add|Clear|Test|Write|Out|Select|Where|ForEach|Sort|Measure|Format|Invoke|Start|Stop|Push|Pop|Join|Resolve|Import|Send|Publish";
const CMDLET = new RegExp(String.raw`(?:^|[;|({=&])[ \t]{0,40}(?:${VERBS})-[A-Z][a-z]`, "m");
const VARIABLE_OR_CALL = /(?:^|;)[ \t]{0,40}(?:\$(?:env:)?\w+ ?= ?|& ["'$.\w]|\[[A-Z][\w.]*\]::|foreach ?\(\$)/m;
const STRING = String.raw`@'\r?\n[^]*?(?:\n'@|$)|@"\r?\n[^]*?(?:\n"@|$)|'[^']*'?|"[^"]*"?`;
const STRINGS = new RegExp(STRING, "g");
const TOKEN = new RegExp(
  [
    STRING,
    "#.*",
    "`[^]",
    String.raw`[\d*]?>>?(?:&\d)?`,
    String.raw`&&|\|\||\{\}|[$@]?[({]`,
    String.raw`[^\s'"\`;|&(){},>]+`,
    "[^]",
  ].join("|"),
  "g",
);
const COMMAND_NAME = /^(?:[a-z]|\.{1,2}[/\\])[^=]*$/i;
const KEYWORD = /^(?:if|elseif|else|foreach|for|while|do|try|catch|finally|switch|return|param|in|[&.=]|\+=)$/i;

/** Transcripts seldom name the shell, so go by what only PowerShell has, outside quotes and heredocs. */
export function looksLikePowerShell(line: string): boolean {
  if (/^@['"]\r?\n/.test(line)) return true;
  if (!/-[A-Z][a-z]|\$|::|& ["']/.test(line) || (!CMDLET.test(line) && !VARIABLE_OR_CALL.test(line))) return false;
  const code = (line.split("<<", 1)[0] ?? "").replace(STRINGS, "''");
  return CMDLET.test(code) || VARIABLE_OR_CALL.test(code);
}

/** The same commands in Bash's syntax. Blocks are flattened and expressions dropped: only what runs is kept. */
export function asBash(script: string): string {
  const statements: string[] = [];
  let statement = "";
  let variable: string | undefined;
  let expression = false;
  let called = false;
  const end = (separator: string) => {
    if (statement.trim()) statements.push(statement, separator);
    [statement, variable, expression, called] = ["", undefined, false, false];
  };
  for (const [token] of script.replaceAll('`"', "").matchAll(TOKEN)) {
    if (token === "|") end(" | ");
    else if (/^(?:&&|\|\||[$@]?[({]|[;)}\n])$/.test(token)) end("\n");
    else if (token.startsWith("#") || (!statement && /^\s$/.test(token))) continue;
    else if (statement) statement += bashToken(token);
    else if (KEYWORD.test(token)) [expression, called] = [false, token === "&" || token === "."];
    else if (/^[$[-]/.test(token))
      [variable, expression] = [/^\$(?:env:)?(\w+)=?$/.exec(token)?.[1], !token.endsWith("=")];
    else if (expression) continue;
    else if (called || COMMAND_NAME.test(token)) statement = bashToken(token);
    else if (variable && /^@?["']/.test(token)) statement = `${variable}=${bashToken(token)}`;
    else expression = true;
  }
  end("");
  return statements.join("");
}

function bashToken(token: string): string {
  if (/^@["']/.test(token)) return `'${token.slice(2, -2).replaceAll("'", String.raw`'\''`)}'`;
  if (token.startsWith("'")) return token;
  if (token.startsWith('"')) return token.replace(/\\(?=["$\\])|`/g, "\\$&");
  if (token.startsWith("`") || token === "," || token === "\r") return " ";
  return /[\\<]/.test(token) ? `"${token.replace(/\\(?=$|[$\\])/g, "\\\\")}"` : token;
}
