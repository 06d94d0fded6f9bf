import type { Language } from "./cue.ts";

export const spanish: Language = {
  person: {
    toldBefore: `te (lo) dije/pedí/repito | te (lo) he/había dicho/pedido | ya (lo) dije | ^ (no) (,) dije | ^ (no) (,) he dicho | como (ya) dije
      cuántas veces te/tengo | sigues usando/haciendo/sin | lo volviste a hacer`,
    notAsked: `no es (eso) lo que (te/yo) pedí/quería/quiero/dije | no te pedí | te equivocaste/olvidaste | olvidaste/rompiste/ignoraste
      eso/esto está mal | eso/esto no es correcto/así | ^ (no) (,) así no | no deberías haber | deshaz eso | te has equivocado/olvidado`,
    whyYou: `por qué * borraste/eliminaste/cambiaste/hiciste/quitaste/usaste/agregaste/añadiste/pusiste/modificaste/creaste/has/estás
      qué (diablos) estás haciendo | quién te dijo/pidió`,
    meant: "me refiero/refería | quise/quería decir",
    expected: "pensé/creía/esperaba | se supone/suponía",
    why: "por qué",
    doubt: "estás seguro | hace falta | es (realmente) necesario | no debería/deberías/entiendo/creo",
    youDid: "borraste/eliminaste/cambiaste/hiciste/quitaste/usaste/agregaste/pusiste",
    stop: "^ espera/detente/basta | deja de",
    but: "^ pero | , pero",
    forbids: "no uses/hagas/toques/cambies/borres/agregues/añadas/pongas/quiero | nunca",
    undo: "deshaz/revierte/restaura | como estaba",
    remove: "quita/elimina/borra",
    instead: "en vez/lugar de",
    should: "debería/debe | tiene que",
    denies: "no es",
    redirects: "^ (no) (,) usa/utiliza | y no",
    adjusts: "más simple/corto/sencillo/pequeño",
    checks: "tests/pruebas/build (están) fallan/falla/fallando",
    now: "ahora/ya no | dejó de",
    didNotWork: "^ (no) (,) (eso/esto) no funciona/funcionó",
    dislike: "demasiado/feo/raro/peor/innecesario | no me gusta",
    wrong: "incorrecto/incorrecta/equivocado | está mal",
    missing: "falta/faltan/faltó",
    annoyed: "joder/mierda/carajo",
    stillBroken: `sigue/siguen (estando) roto/rota/fallando/igual/sin/mal/dando/pasando | todavía/aún (no/está) funciona/falla/roto/compila
      mismo error/problema/fallo | otra vez (el) error/falla | falla/falló otra vez | vuelve/volvió a fallar`,
    broken:
      "no funciona/funcionó/funcionan/compila/arranca/carga/sirve | está roto/rota | se rompió | no pasa nada al | da/sale (un/este) error",
    trouble: "falla/fallo/fallan/fallando/errores",
    unseen: "no (se) veo/ve/aparece/muestra/sale",
    tried: "obtengo/probé | me sale/da",
    still: "todavía/aún/sigue",
    persists: "sigue/siguen | todavía/aún no/hay/veo/está",
    recurs: "lo mismo $/,",
    again: "otra vez | de nuevo",
    approval: "^ sí/vale/perfecto/genial/dale | gracias",
    works: "ya/ahora funciona",
    order: "^ añade/agrega/crea/implementa/haz/ejecuta/continúa/escribe",
    inquiry: "^ cómo/cuál/dónde/explica",
    supposing: "asegúrate | si no/el/la/falla/sigue/hay",
    harmless:
      "no hay problema/problemas/errores | sin problema/problemas | no te preocupes | ^ no (,) gracias | ejecútalo/inténtalo otra/de vez/nuevo",
  },
  agent: {
    admits:
      "tienes/tiene (toda) (la) razón | disculpa/disculpas/perdón/perdona | lo siento | mi error/culpa | me equivoqué",
    concedes: "buen punto | buena observación | ^ cierto",
    complies: "^ entendido",
    reverts: "revierto/revertir/restaurar/restauro",
    diagnoses: "el problema/error es/está/era | la causa",
    investigates: "investigar/depurar",
    retries: "todavía | otro enfoque",
    fixes: "corregir/corrijo/arreglar/arreglo/corregido",
    claimsDone: "^ listo/hecho/corregido/arreglado",
  },
};
