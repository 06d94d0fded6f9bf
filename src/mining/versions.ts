import { FAILURES_VERSION } from "../signals/failures/failures-of.ts";
import { DETECTOR_VERSION } from "../signals/pushback/version.ts";

/** Raise this when families, projects or a tier improve, and the archive is mined again without its transcripts. */
const MINING_VERSION = 5;

export const DERIVED_VERSION = `${MINING_VERSION} ${DETECTOR_VERSION} ${FAILURES_VERSION}`;
