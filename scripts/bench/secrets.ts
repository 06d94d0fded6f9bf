// How many secrets redaction catches, in the forms that it was tuned on and in others.
import { tryForms } from "./secret-forms.ts";

for (const set of ["tuning", "held-out"]) {
  const { tried, leaked } = tryForms(set);
  console.log(`${set}: caught ${tried - leaked.length} of ${tried}`);
}
