import weights from "../../model/weights/pushback.json" with { type: "json" };

/** A hash of the weights. When it changes, the archive is judged again. */
export const DETECTOR_VERSION = weights.version;
