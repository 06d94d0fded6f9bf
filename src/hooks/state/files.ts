import { mkdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { PRIVATE_FILE, PRIVATE_FOLDER, type Store } from "../../home/home.ts";
import { codeOf } from "../../text/user-error.ts";

const CHECKSUM_CHARS = 8;

type Zlib = Pick<typeof import("node:zlib"), "crc32">;

export function hookFile(store: Store, ...names: string[]): string {
  return join(store.state, "hooks", ...names);
}

/** Writes a file that only its owner can read, and makes its folder if need be. */
export function writePrivate(file: string, data: string | Buffer, options: { flag?: "a" } = {}): void {
  try {
    writeFileSync(file, data, { ...options, mode: PRIVATE_FILE });
  } catch (error) {
    if (codeOf(error) !== "ENOENT") throw error;
    mkdirSync(dirname(file), { recursive: true, mode: PRIVATE_FOLDER });
    writeFileSync(file, data, { ...options, mode: PRIVATE_FILE });
  }
}

/** The CRC-32 of a text or of bytes, in hexadecimal. */
export function checksum(data: string | Buffer): string {
  return zlib().crc32(data, 0).toString(16).padStart(CHECKSUM_CHARS, "0");
}

// `node:zlib` and `node:crypto` load Node's streams, which would add a tenth to every hook. The binding has no such cost.
function zlib(): Zlib {
  try {
    const binding = (process as unknown as { binding(name: string): Partial<Zlib> }).binding("zlib");
    if (binding.crc32) return binding as Zlib;
  } catch {
    // Node's permission model forbids it.
  }
  return process.getBuiltinModule("node:zlib");
}

/** Replaces a file in one step, with its checksum on the first line. */
export function writeVerified(file: string, bytes: Buffer): void {
  const draft = `${file}.${process.pid}`;
  try {
    writePrivate(draft, Buffer.concat([Buffer.from(`${checksum(bytes)}\n`), bytes]));
    if (statSync(file, { throwIfNoEntry: false })?.isDirectory()) rmSync(file, { recursive: true });
    renameSync(draft, file);
  } finally {
    rmSync(draft, { force: true });
  }
}

/** What `writeVerified` wrote. Undefined if the file is absent, unreadable or changed in any way. */
export function readVerified(file: string): Buffer | undefined {
  try {
    const all = readFileSync(file);
    const bytes = all.subarray(CHECKSUM_CHARS + 1);
    return all.toString("latin1", 0, CHECKSUM_CHARS) === checksum(bytes) ? bytes : undefined;
  } catch {
    return undefined;
  }
}
