import { expect, test } from "vitest";
import { errorLine } from "../../src/shell/output.ts";

test.each(["npm warn deprecated left-pad@1.0.0: no longer supported", "# Unhandled error in the suite"])(
  "%j is passed over for the line that says what went wrong",
  (before) => {
    expect(errorLine(`${before}\ncannot open settings.toml`)).toBe("cannot open settings.toml");
  },
);
