const PLACEHOLDER_OR_PATH = /^(?:[$<{[(*%~/=]|\.\.?\/|process\.|os\.)/;
const KEYWORD = /^(?:true|false|null|none|undefined|string|(?:\w+_)?(?:password|passwd|pass|pwd)|[a-z]+\d\d?Array)$/i;
const PROPERTY = /^[a-z_]\w{0,24}(?:(?:\??\.[a-z_]\w{0,24})+|\[\w+\])$/i;
// One AWS secret key in 64 starts with a slash.
const BASE64_KEY = /^(?=.*\d)(?=.*[A-Z])[A-Za-z\d/+]{40}$/;

/**
 * Code and prose also assign to `token` and `password`: a variable, a type, a call or a path is no secret.
 * `name` is the telltale end of the name, with the sign that follows it.
 */
export function isSecretValue(name: string, value: string, quoted: boolean): boolean {
  if (PLACEHOLDER_OR_PATH.test(value)) return /key/i.test(name) && BASE64_KEY.test(value);
  const isProse = / is /.test(name);
  const isVariable = /^[A-Z_]+=$/.test(name);
  if (!quoted && (value.includes("(") || KEYWORD.test(value))) return false;
  if (!quoted && !isVariable && !isProse && PROPERTY.test(value)) return false;

  const mixed = /\d/.test(value) && /[a-z]/i.test(value);
  if (/pass|pwd/i.test(name) && (mixed || (quoted && !isProse) || isVariable || /^passw\w+=$/.test(name))) return true;
  if (/[\s(]/.test(value)) return false;
  // Most things called a key are no secret: a cache key, a sort key.
  if (/^_key(?!_base)/i.test(name)) return name.startsWith("_KEY") && mixed && /[A-Za-z\d]{16}/.test(value);
  return (mixed && value.length >= 8) || (value.length >= 16 && !/[._]/.test(value) && (quoted || /=$/.test(name)));
}
