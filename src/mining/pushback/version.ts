/** A hash of the weights, written by `npm run train`. When it changes, the archive is judged again. */
export const DETECTOR_VERSION = "b52c8cd960b570bf";
