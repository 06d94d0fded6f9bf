import type { Language } from "./cue.ts";

export const french: Language = {
  person: {
    toldBefore: `t'ai/t'avais (déjà/pourtant/bien) dit/demandé | je te/vous l'ai (déjà) dit | je vous ai/avais (déjà) dit/demandé | j'ai déjà dit
      ^ (non) (,) j'ai/j'avais dit/demandé | combien de fois je/dois/faut | je (te) (le) répète | tu as encore oublié/utilisé/fait/mis/cassé/supprimé | tu continues à`,
    notAsked: `pas ce que j'ai/je/j'avais | je (ne) t'ai pas/jamais demandé | je n'ai pas/jamais demandé | c'est faux/incorrect
      tu as oublié/cassé/ignoré/tort | t'as oublié/cassé | tu t'es trompé | c'est/n'est pas ça/correct | ^ (non) (,) pas comme ça
      tu n'aurais pas dû | annule ça`,
    whyYou:
      "pourquoi (est) (ce) (que) tu/t'as/vous | pourquoi as/l'as/avez/n'as tu/vous | pourquoi avoir | qu'est ce que tu fais | qui t'a dit/demandé",
    meant: "je voulais/veux dire | je parle/parlais de",
    expected: "je pensais/croyais/m'attendais | censé/censée",
    why: "pourquoi",
    doubt: "tu es sûr | es tu sûr | vraiment besoin/nécessaire | je (ne) comprends/pense pas",
    didYou: "as tu",
    youDid: "tu as/n'as",
    refusal: "^ non ,",
    stop: "^ attends/arrête",
    but: "^ mais | , mais",
    forbids:
      "n'utilise/n'ajoute pas/jamais/plus | ne touche/fais/modifie/change/supprime/mets pas/jamais | pas besoin | je (ne) veux pas",
    undo: "annule/remets/restaure | reviens en arrière",
    remove: "supprime/enlève/retire",
    instead: "plutôt | au lieu | , pas",
    should: "devrait/doit | il faut",
    denies: "n'est/c'est pas",
    negation: "pas/rien/jamais",
    redirects: "^ (non) (,) utilise | , pas | et non/pas",
    adjusts: "plus simple/court",
    checks: "tests/build échouent/échoue",
    now: "marche/fonctionne plus",
    didNotWork: "^ (non) (,) (ça/cela) (ne) marche/fonctionne pas | ^ ça n'a pas marché/fonctionné",
    dislike: "trop/moche/bizarre/inutile/pire | n'aime/j'aime pas",
    wrong: "faux/mauvais/mauvaise",
    missing: "manque/oublié/manquant",
    annoyed: "putain/merde/bordel | n'importe quoi",
    stillBroken: `marche/fonctionne/compile/passe/passent toujours pas | toujours/encore cassé/cassée/pareil/rien/l'erreur | même erreur/problème/bug
      plante/échoue/échouent toujours/encore | erreur/l'erreur/problème persiste | toujours pas $/,/bon/corrigé | encore une erreur`,
    broken:
      "marche/fonctionne/compile/démarre pas/plus | pas marché/fonctionné | c'est/est cassé | ça plante | j'ai une/cette erreur | rien ne se passe",
    trouble: "erreur/erreurs/l'erreur/plante/échoue/échouent/échec/bloqué",
    unseen: "vois/s'affiche/n'apparaît pas/rien/plus | disparu",
    tried: "j'obtiens | j'ai essayé/testé | quand je",
    still: "toujours",
    persists: "toujours pas/là/le/la | est/c'est/a/vois toujours",
    recurs: "même chose",
    again: "encore | à/de nouveau",
    approval: "^ oui/parfait/d'accord/génial | merci | vas y",
    works: "ça marche/fonctionne $/,/maintenant",
    order: "^ ajoute/crée/implémente/écris/lance/fais",
    inquiry: "^ quel/quelle/où",
    declines: "^ non $",
    supposing: "s'il | si ça/le/tu/les | assure toi",
    harmless:
      "pas de problème/souci/soucis | aucun/aucune problème/souci/erreur | ^ non (,) merci | pourquoi pas | pas mal/grave | encore une fois $ | s'il te/vous plaît",
  },
  agent: {
    admits: "as/avez (tout) (à) (fait) raison | désolé/pardon/excuses | mon erreur | ma faute | je me suis trompé",
    concedes: "effectivement | bien vu | bonne remarque | en effet",
    complies: "^ compris/entendu",
    reverts: "j'annule/restaure/remets/retire",
    diagnoses: "le problème | la cause | l'erreur vient",
    investigates: "enquêter/investiguer",
    retries: "toujours | autre approche",
    fixes: "corrige/corriger",
    claimsDone: "c'est fait/corrigé | ^ terminé/voilà",
  },
};
