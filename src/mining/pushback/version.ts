/** A hash of the weights, written by `npm run train`. When it changes, the archive is judged again. */
export const DETECTOR_VERSION = "3ed73c12cf033478";
