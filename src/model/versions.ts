// Every command checks these. For this file alone, the build leaves out all of the weights but their version.
import failures from "./weights/failures.json" with { type: "json" };
import instructions from "./weights/instructions.json" with { type: "json" };
import matcher from "./weights/matcher.json" with { type: "json" };
import pushback from "./weights/pushback.json" with { type: "json" };
import subjects from "./weights/subjects.json" with { type: "json" };

/** Each is a hash of its model's weights. */
export const MODEL_VERSIONS = {
  failures: failures.version,
  instructions: instructions.version,
  matcher: matcher.version,
  pushback: pushback.version,
  subjects: subjects.version,
};
