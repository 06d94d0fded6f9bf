/** Changes whenever the detector does, so that the archive is judged again. */
export const DETECTOR_VERSION = "0";
