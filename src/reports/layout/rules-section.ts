import { sumBy } from "es-toolkit";
import type { Audit } from "../../audit/audit.ts";
import { describeTotals } from "../../rules/describe.ts";
import { plural } from "../../text/plural.ts";
import { counted, plain, quiet, type Section, section, whole } from "./table.ts";

const BRIEF_ROWS = 5;
const RULE_ROOM = 44;

/** A report is shared, so it counts the rules that the history says nothing of, and does not quote them. */
export function rulesSection({ rules }: Audit): Section[] {
  if (rules.length === 0) return [];
  const unused = sumBy(rules, ({ status, tokens }) => (status === "unused" ? tokens : 0));
  const contradicted = rules.filter((rule) => rule.contradicted).length;
  const summary = [
    `${describeTotals(rules)}.`,
    unused > 0 && `The unused ones come to about ${plural(unused, "token")}.`,
    contradicted > 0 && `${plural(contradicted, "rule is", "rules are")} contradicted by another.`,
  ];
  return section({
    id: "rules",
    title: "Your instruction files",
    note: "Since each rule was written. More: toldyou rules",
    tables: [
      {
        columns: [
          { title: "rule" },
          { title: "broken" },
          { title: "applied", minor: true },
          { title: "status", left: true },
        ],
        rows: rules
          .filter(({ status }) => status !== "unknown")
          .map(({ text, broken, chances, status }) => [
            plain(text),
            counted(broken),
            plain(whole(chances)),
            status === "broken" ? plain(status) : quiet(status),
          ]),
        brief: BRIEF_ROWS,
        nameRoom: RULE_ROOM,
      },
    ],
    sentences: [[plain(summary.filter(Boolean).join(" "))]],
  });
}
