// SQLite's access to files, replaced by one that can only read. Its own takes locks and creates `-shm` and `-wal`
// files beside a database, even when that is opened read-only.
import { fstatSync, readSync } from "node:fs";
import type { Sqlite3Static } from "@sqlite.org/sqlite-wasm";

export const FILE_SYSTEM = "read-only";

/** The descriptors of the files that SQLite may see, by the names that it asks for. Any other file is empty. */
export const visibleFiles = new Map<string, number>();

export function installReadOnlyFiles({ capi, wasm, vfs }: Sqlite3Static): void {
  const opened = new Map<number, number | undefined>();
  const descriptorOf = (name: number) => visibleFiles.get(wasm.cstrToJs(name) ?? "");
  function answer(pointer: number, value: number): 0 {
    wasm.poke32(pointer, value);
    return 0;
  }

  const io = Object.assign(new capi.sqlite3_io_methods(), { $iVersion: 1 });
  // No two methods may be one function: the library would give both the same signature.
  const fileMethods = {
    xRead(file: number, target: number, length: number, offset: number) {
      const descriptor = opened.get(file);
      const bytes = wasm.heap8u().subarray(target, target + length);
      const count = descriptor === undefined ? 0 : readSync(descriptor, bytes, 0, length, Number(offset));
      bytes.fill(0, count);
      return count === length ? 0 : capi.SQLITE_IOERR_SHORT_READ;
    },
    xFileSize(file: number, size: number) {
      const descriptor = opened.get(file);
      wasm.poke64(size, BigInt(descriptor === undefined ? 0 : fstatSync(descriptor).size));
      return 0;
    },
    xCheckReservedLock: (_file: number, isHeld: number) => answer(isHeld, 0),
    xFileControl: () => capi.SQLITE_NOTFOUND,
    xSectorSize: () => 4096,
    xClose: () => 0,
    xLock: () => 0,
    xUnlock: () => 0,
    xSync: () => 0,
    xDeviceCharacteristics: () => 0,
    xWrite: () => capi.SQLITE_READONLY,
    xTruncate: () => capi.SQLITE_READONLY,
  };

  const system = Object.assign(new capi.sqlite3_vfs(), { $iVersion: 1, $szOsFile: 8, $mxPathname: 64 });
  const systemMethods = {
    xOpen(_system: number, name: number, file: number, _flags: number, grantedFlags: number) {
      opened.set(file, descriptorOf(name));
      wasm.pokePtr(file, io.pointer as number);
      return grantedFlags ? answer(grantedFlags, capi.SQLITE_OPEN_READONLY) : 0;
    },
    xAccess: (_system: number, name: number, _flags: number, exists: number) =>
      answer(exists, Number(descriptorOf(name) !== undefined)),
    xFullPathname(_system: number, name: number, length: number, fullName: number) {
      wasm.cstrncpy(fullName, name, length);
      return 0;
    },
    xDelete: () => 0,
  };

  // The library's types leave out the codes that only a file system returns.
  vfs.installVfs({
    io: { struct: io, methods: fileMethods as object },
    vfs: { struct: system, methods: systemMethods as object, name: FILE_SYSTEM },
  });
}
