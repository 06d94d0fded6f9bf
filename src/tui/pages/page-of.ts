import { matches, type Row } from "../lines/rows.ts";
import { auditPage, tablePage } from "./audit.ts";
import { candidatePage } from "./candidate.ts";
import { checkPage, confirmPage } from "./check.ts";
import { choosePage } from "./choose.ts";
import { conversationPage } from "./conversation.ts";
import { formPage } from "./form.ts";
import { helpPage } from "./help.ts";
import { ledgerPage } from "./ledger.ts";
import { lessonPage, writtenRulePage } from "./lesson.ts";
import { lessonsPage } from "./lessons.ts";
import { mergePage } from "./merge.ts";
import { momentsPage } from "./moments.ts";
import { startPage } from "./own-lesson.ts";
import { message, noMatch, type Page, type Scene } from "./page.ts";
import { reviewPage } from "./review.ts";
import { rulePage, rulesPage } from "./rules.ts";
import { sendPage } from "./send.ts";

const DRAFT_PAGES = { form: formPage, check: checkPage, confirm: confirmPage };

export function pageOf(scene: Scene): Page {
  const page = wholePage(scene);
  if (!scene.view.search || page.isList || page.rows.length === 0) return page;
  const rows = [...(page.onSearch ?? []), ...matchingRows(page, scene.view.search)];
  return rows.length > 0 ? { ...page, rows, start: undefined } : noMatch(page.title, scene);
}

function wholePage(scene: Scene): Page {
  const { view, state, width } = scene;
  const { place } = view;
  switch (place.name) {
    case "audit":
      return auditPage(scene);
    case "table":
      return tablePage(scene, place);
    case "review":
      return reviewPage(scene);
    case "lessons":
      return lessonsPage(scene);
    case "rules":
      return rulesPage(scene);
    case "rule":
      return rulePage(scene, place.id);
    case "ledger":
      return ledgerPage(scene);
    case "candidate":
      return candidatePage(scene, place.id);
    case "lesson":
      return lessonPage(scene, place.id);
    case "written":
      return writtenRulePage(scene, place.id);
    case "moments":
      return momentsPage(scene, place);
    case "conversation":
      return conversationPage(scene, place);
    case "start":
      return startPage(scene, place);
    case "choose":
      return choosePage(scene, place.what);
    case "merge":
      return mergePage(scene, place.candidate);
    case "send":
      return sendPage(scene, place.candidate);
    case "help":
      return helpPage(scene, place.entries);
    case "form":
    case "check":
    case "confirm":
      return state.draft
        ? DRAFT_PAGES[place.name](scene, state.draft)
        : message("Edit", width, "Nothing is being edited.");
  }
}

/** The lines that hold the text, under their headings. */
function matchingRows({ rows }: Page, search: string): Row[] {
  const kept = Array.from({ length: rows.length }, (_, index) => rows.at(index) ?? [])
    .flat()
    .filter(({ heading, spans }) => heading || matches(search, spans.map(({ text }) => text).join("")));
  return kept.filter(({ heading }, index) => !heading || (index + 1 < kept.length && !kept[index + 1]?.heading));
}
