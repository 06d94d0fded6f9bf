import type { Language } from "./cue.ts";

export const german: Language = {
  person: {
    toldBefore: `habe/hab/hatte (ich) dir/doch/schon/bereits * gesagt/gebeten/geschrieben | ^ (nein) (,) ich sagte | ich sagte doch/bereits/dir/schon
      ^ (nein) (,) ich habe/hab * gesagt | wie (schon/bereits) gesagt | wie oft muss/soll/noch/denn | du hast schon wieder`,
    notAsked: `nicht (das) (,) was ich | das ist (doch/komplett/leider) falsch | das stimmt (so) nicht | das ist nicht richtig | ^ (nein) (,) so nicht
      du hast * * vergessen/ignoriert/übersehen/kaputt/missverstanden | du solltest (doch) nicht | mach das rückgängig
      habe ich nicht gesagt/verlangt/gebeten/gemeint | ^ (nein) (,) falsch`,
    whyYou:
      "warum/wieso/weshalb hast/machst/benutzt/verwendest/änderst/löschst du | warum/wieso haben sie | was machst du da | wer hat dir gesagt",
    meant: "ich meinte/meine/wollte | gemeint",
    expected: "ich dachte | erwartet/eigentlich",
    why: "warum/wieso/weshalb",
    doubt: "bist du (dir) sicher | brauchen wir * wirklich/überhaupt | sollte * nicht | verstehe * nicht",
    didYou: "hast du",
    youDid: "du hast",
    refusal: "^ nein/nee ,",
    stop: "^ stopp/halt/warte | hör auf",
    but: "^ aber | , aber",
    forbids: "bitte nicht/keine/kein | niemals | benutze/verwende/nutze kein/keine/nicht | ich will nicht/kein/keine",
    undo: "rückgängig/zurücksetzen/wiederherstellen",
    remove: "entferne/lösche/lösch",
    instead: "stattdessen/statt/anstatt/sondern | , nicht",
    should: "sollte/soll/muss",
    denies: "ist nicht/kein/keine",
    negation: "nicht/kein/keine/nichts",
    redirects: "^ (nein) (,) nimm/benutze/verwende/nutze | sondern | , nicht",
    adjusts: "einfacher/kürzer",
    checks: "tests schlagen/scheitern",
    now: "nicht mehr",
    didNotWork:
      "^ (nein) (,) (das/es) funktioniert/geht/klappt (leider) nicht | ^ (das) hat nicht funktioniert/geklappt/geholfen",
    dislike: "zu kompliziert/lang/groß/klein/viel | hässlich/komisch/unnötig/schlechter | gefällt mir nicht",
    wrong: "falsch/falsche/falschen/falscher | stimmt nicht",
    missing: "fehlt/fehlen/vergessen",
    annoyed: "verdammt/scheiße/quatsch/unsinn",
    stillBroken: `immer noch * nicht/kaputt/fehler/fehl/falsch/rot/defekt | noch immer * nicht/kaputt/fehler/fehl | weiterhin * kaputt/fehler/fehl | funktioniert/geht weiterhin nicht
      gleiche/gleicher/gleichen/selbe/selber/derselbe/denselben/dasselbe/gleiches fehler/problem/fehlermeldung | wieder kaputt | besteht weiterhin`,
    broken:
      "funktioniert/geht/klappt/läuft/startet/kompiliert (leider/so/jetzt/gar) nicht | nicht funktioniert/geklappt/geholfen | ist kaputt | stürzt * ab",
    trouble: "fehler/fehlermeldung/kaputt/absturz/fehlgeschlagen/hängt | schlägt/schlagen * fehl",
    unseen: "sehe * nicht/nichts/keine | nicht angezeigt/sichtbar | passiert nichts | verschwunden",
    tried: "ich bekomme/erhalte | bekomme ich",
    still: "immer noch | noch immer | weiterhin",
    persists: "immer noch | noch immer | weiterhin",
    recurs: "schon wieder",
    again: "wieder/erneut",
    approval: "^ ja/gut/super/perfekt/passt/prima | danke",
    works: "funktioniert jetzt $/, | jetzt funktioniert/geht/klappt es $/,",
    order: "^ füge/erstelle/implementiere/schreibe/schreib/weiter/starte/führe",
    inquiry: "^ wie/welche/wo/erkläre",
    declines: "^ nein $",
    supposing: "falls/wenn/ob",
    harmless: "kein/keine problem/fehler/sorge | ^ nein (,) danke/passt | nicht schlecht/schlimm",
  },
  agent: {
    admits:
      "du hast (völlig/absolut/vollkommen) recht | sie haben (völlig) recht | entschuldigung/entschuldige | mein fehler | tut mir leid",
    concedes: "guter punkt/hinweis | ^ stimmt",
    complies: "^ verstanden | alles klar",
    reverts: "rückgängig/entferne",
    diagnoses: "das problem | die ursache | der fehler",
    investigates: "untersuche/untersuchen",
    retries: "immer noch | anderen ansatz",
    fixes: "korrigiere/behebe/behoben/korrigiert",
    claimsDone: "^ fertig/erledigt/behoben",
  },
};
