/**
 * Raise it when the rules in redact.ts catch more: all that is stored is then redacted again. It stands apart because
 * every command checks it, and few need to load the rules.
 */
export const REDACTION_VERSION = 3;
