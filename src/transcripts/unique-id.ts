const MIN_UNIQUE_ID_CHARS = 20;

/** Local models and scripts number their rows, calls and responses from 1 in every session. */
export function isUniqueId(id: string | undefined): id is string {
  return id !== undefined && id.length >= MIN_UNIQUE_ID_CHARS;
}

/** An id that holds across sessions: a short one needs a `scope`, which must be the same in every copy. */
export function uniqueId(id: string | undefined, scope: string): string {
  return isUniqueId(id) ? id : `${scope} ${id}`;
}
