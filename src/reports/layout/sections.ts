import type { Audit } from "../../audit/audit.ts";
import { skillsSection, spendSection, stoppedSection } from "./agent-sections.ts";
import { perSection, splitSection } from "./compare-sections.ts";
import { candidatesSection, effectsSection } from "./lesson-sections.ts";
import { pushbackSection } from "./pushback-section.ts";
import { rulesSection } from "./rules-section.ts";
import type { Section } from "./table.ts";
import { themesSection } from "./themes-section.ts";
import { phrasesSection, requestsSection } from "./wording-sections.ts";

/** What was asked for by a flag comes first, then what the person can act on, then how the agent works. */
const ORDER = [
  splitSection,
  perSection,
  themesSection,
  candidatesSection,
  requestsSection,
  effectsSection,
  rulesSection,
  pushbackSection,
  phrasesSection,
  stoppedSection,
  skillsSection,
  spendSection,
];

export function sectionsOf(audit: Audit): Section[] {
  return ORDER.flatMap((layOut) => layOut(audit));
}
