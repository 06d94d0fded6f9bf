/** A hash of the weights, written by `npm run train`. When it changes, the archive is judged again. */
export const DETECTOR_VERSION = "8b0b96c9d7aa04a7";
