import { isInForce, isWaiting } from "../../team/team-lessons.ts";
import type { WithTeams } from "../../team/with-team.ts";
import { plural } from "../../text/plural.ts";
import { type Check, error, ok, warning } from "./check.ts";

export function checkTeams({ teams, unreadable }: WithTeams): Check[] {
  const broken = unreadable.map((message) => {
    const [cause = "", remedy = "Correct that."] = message.split("\n");
    return error("team", cause, remedy);
  });
  const read = teams.flatMap(({ file, lessons }) => {
    const waiting = lessons.filter(isWaiting).length;
    const refused = lessons.filter(({ state }) => state === "refused");
    const meanwhile = lessons.some(({ earlier }) => earlier) ? "; the versions that you trusted stay in force" : "";
    const remedy = "In that checkout, run: toldyou lessons trust";
    const checks = [
      ...(waiting > 0
        ? [warning("team", `${file} has ${plural(waiting, "lesson")} that you have not trusted${meanwhile}`, remedy)]
        : []),
      ...refused.map(({ rule, faults }) =>
        warning("team", `"${rule.summary}" in ${file} is refused: ${faults.join("; ")}`, "Correct it in the file."),
      ),
    ];
    const inForce = lessons.filter((one) => isInForce(one) || one.state === "yours").length;
    return checks.length > 0 ? checks : ok("team", `${file}: ${plural(inForce, "lesson")} in force`);
  });
  return [...broken, ...read];
}
