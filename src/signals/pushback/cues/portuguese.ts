import type { Language } from "./cue.ts";

export const portuguese: Language = {
  person: {
    toldBefore: `já (te/lhe) disse/falei/pedi/avisei | eu te/lhe disse/falei/pedi | ^ (não) (,) (eu) disse/falei/pedi | como (eu) disse/falei
      quantas vezes (eu) tenho/preciso/vou/já | você continua usando/fazendo`,
    notAsked: `não é/foi/era (isso/isto) (o) que (eu) pedi/queria/quero/disse | não (te) pedi | você/vc esqueceu/errou/quebrou/ignorou
      isso/isto está/tá errado | ^ (não) (,) não é/era isso/assim | ^ está/tá errado | não deveria/devia ter | desfaça/desfaz isso`,
    whyYou: `por que/quê você/vc/tu | porque/pq (você/vc) apagou/removeu/mudou/deletou/excluiu/alterou/fez/apagaste
      por que apagou/removeu/mudou/deletou/excluiu/alterou | o que você está fazendo | quem (te) mandou/pediu`,
    meant: "quis/quero dizer | me refiro/referia",
    expected: "achei/pensei/esperava | era para/pra",
    doubt: "tem certeza | precisa mesmo | não deveria/entendi/acho/seria",
    youDid: "você/vc (não) apagou/removeu/mudou/fez/usou/colocou/alterou/adicionou",
    refusal: "^ não ,",
    stop: "^ pare/peraí/calma",
    but: "^ mas/porém | , mas",
    forbids: "não use/usa/faça/mexa/mude/altere/apague/adicione/quero/precisa",
    undo: "desfaça/desfaz/reverta/reverte/restaure",
    remove: "remova/tire/tira/apague",
    instead: "em vez de | ao invés",
    should: "deveria/deve | tem que",
    denies: "não é",
    negation: "não/nada",
    redirects: "^ não (,) use/usa | , não | e não",
    adjusts: "mais simples/curto",
    checks: "testes/build (estão) falhando/falharam/falhou",
    now: "agora não | parou de",
    didNotWork: "^ (isso/isto) não funciona/funcionou/resolveu",
    dislike: "feio/estranho/pior/ruim/desnecessário | não gostei/gosto",
    wrong: "errado/errada/incorreto",
    missing: "faltou/faltando/esqueceu",
    annoyed: "porra/merda/caralho/pqp",
    stillBroken: `ainda (não/está/tá) (está) funciona/funcionando/quebrado/falha/falhando/dando/compila | ainda dá (o) erro | ainda (está/tá) com erro/problema
      continua (o/a) quebrado/falhando/dando/igual/sem/errado/mesma/mesmo | continua com (o) erro/problema | mesmo erro/problema | erro/problema persiste/continua
      falhou/quebrou/erro de novo`,
    broken:
      "não (está/tá) funciona/funcionou/funcionando/compila/abre/carrega/resolveu | quebrou | está/tá quebrado | deu/dá/recebi (um/esse/este) erro",
    trouble: "erro/erros/falha/falhou/falhando/travou/trava",
    unseen: "não vejo/aparece/apareceu/mostra | sumiu",
    tried: "tentei/testei/recebi/rodei",
    still: "ainda",
    persists: "ainda não/está/tá/vejo/tem/aparece",
    recurs: "mesma coisa",
    again: "de novo | novamente",
    approval: "^ sim/perfeito/ótimo/beleza/boa | obrigado/obrigada/valeu",
    works: "agora funciona/funcionou | ^ funcionou",
    order: "^ adicione/crie/implemente/faça/rode/escreva/vamos",
    inquiry: "^ qual/onde/explique",
    declines: "^ não $",
    supposing: "caso/garanta | se não/der/falhar/ainda",
    harmless:
      "sem problema/problemas/erros | não tem/há problema | ^ não (,) obrigado/obrigada | rode/roda/tente/execute de novo",
  },
  agent: {
    admits: "tem (toda) (a) razão | você está certo | desculpe/desculpa/desculpas/errei | meu erro | erro meu",
    concedes: "bom ponto | boa observação | ^ verdade",
    complies: "^ entendi",
    reverts: "reverter/revertendo/desfazer",
    diagnoses: "o problema/erro é/está/era",
    retries: "ainda | outra abordagem",
    fixes: "corrigir/corrigindo/corrigi/corrigido",
    claimsDone: "^ pronto/feito/corrigido",
  },
};
