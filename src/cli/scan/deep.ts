import { resolve } from "node:path";
import { apiKeyOf, isClient } from "../../deep/backends/choose.ts";
import { type HandResult, readReplies, writeRequests } from "../../deep/by-hand.ts";
import { type DeepResult, deepScan, type Progress } from "../../deep/deep-scan.ts";
import { describeExtent, describeOtherAgents, type Extent } from "../../deep/extent.ts";
import { readConfig } from "../../home/config.ts";
import type { BackendName } from "../../home/settings/deep.ts";
import { oneLine } from "../../text/terminal-safe.ts";
import { UsageError, UserError } from "../../text/user-error.ts";
import { isInStore } from "../audit/out-file.ts";
import { confirmed } from "../confirm.ts";
import type { Context } from "../context.ts";
import { deepText } from "./deep-messages.ts";

const STOPPING_SIGNALS = ["SIGINT", "SIGTERM"] as const;
const RESUME = "The replies so far are saved, and the next deep scan goes on from there.";

export interface DeepFlags {
  /** Without it, the config asked for the deep scan. */
  deep?: boolean;
  with?: BackendName;
  yes?: boolean;
  requests?: string;
  replies?: string;
  auto?: boolean;
  dryRun?: boolean;
  full?: boolean;
  json?: boolean;
}

class Interrupted extends UserError {
  override readonly exitCode = 130;
}

/** Runs the deep scan that the flags or the config ask for, and prints what came of it. */
export async function runDeepScan(context: Context, flags: DeepFlags): Promise<DeepResult | HandResult | undefined> {
  const { host, store } = context;
  const settings = readConfig(store).deep;
  // Having an agent installed is no consent: the config turns on only the back end that it names, or the API.
  if (!flags.deep && !settings.backend && !apiKeyOf(host)) {
    if (!flags.auto)
      context.note("No deep scan: deep.enabled is on, but neither deep.backend nor ANTHROPIC_API_KEY is set.");
    return undefined;
  }
  const options = { retry: flags.full, onWait: flags.auto ? undefined : context.note };
  const folder = flags.requests ?? flags.replies;
  if (folder !== undefined && isInStore(store, resolve(host.cwd, folder))) {
    throw new UsageError(`${folder} is among toldyou's own files.\nGive a folder outside ${store.folder}.`);
  }
  const result =
    folder === undefined
      ? await askModel(context, flags, options)
      : await (flags.requests ? writeRequests : readReplies)(context, resolve(host.cwd, folder), options);
  if (!flags.auto && !flags.json) context.print(deepText(result, folder ?? "", context.columns));
  const faults = "faults" in result ? result.faults : [];
  for (const { file, reason } of faults) context.note(oneLine(`toldyou: ${file} is not a usable reply: ${reason}.`));
  if (faults.length > 0 || ["refused", "cut off", "malformed"].includes(result.status)) process.exitCode = 1;
  return result;
}

async function askModel(context: Context, flags: DeepFlags, options: object): Promise<DeepResult> {
  const { enabled, backend: configured } = readConfig(context.store).deep;
  const note = flags.auto ? () => undefined : context.note;
  const stop = new AbortController();
  const onSignal = () => stop.abort(new Interrupted("the deep scan was stopped."));
  let asked = 0;

  async function onStart(extent: Extent): Promise<void> {
    const others = describeOtherAgents(extent);
    const mayNot = isClient(extent.backend) && !(enabled && configured === extent.backend);
    const mustAsk = mayNot && (flags.auto || !flags.yes);
    const statement = `${mustAsk ? "This would send" : "Sending"} ${describeExtent(extent)}.${others ? `\n${others}` : ""}`;
    if (mustAsk && flags.auto) {
      throw new UsageError(
        `--auto sends through ${extent.backend} only after an opt-in.\nSet deep.enabled and deep.backend in config.json.`,
      );
    }
    if (mustAsk && !context.interactive)
      throw new UsageError(`${statement}\nAdd --yes to go ahead, or --dry-run to read it first.`);
    note(statement);
    if (mustAsk && !(await confirmed("Secrets are redacted; --dry-run shows the text. Send it?")))
      throw new UserError("nothing was sent.");
    for (const signal of STOPPING_SIGNALS) process.once(signal, onSignal);
  }

  function onRequest({ purpose, number, of }: Progress): void {
    asked++;
    note(`${purpose === "read" ? "Reading part" : "Comparing the parts, step"} ${number} of ${of}…`);
  }

  const { with: backend, dryRun } = flags;
  const unattended = flags.auto || !flags.deep;
  try {
    return await deepScan(context.host, context.store, {
      ...options,
      backend,
      dryRun,
      unattended,
      signal: stop.signal,
      onStart,
      onRequest,
    });
  } catch (error) {
    if (error instanceof UserError && asked > 1) error.message += `\n${RESUME}`;
    throw error;
  } finally {
    for (const signal of STOPPING_SIGNALS) process.off(signal, onSignal);
  }
}
