/** A hash of the weights, written by `npm run train`. When it changes, the archive is judged again. */
export const DETECTOR_VERSION = "931367d83b81ecee";
