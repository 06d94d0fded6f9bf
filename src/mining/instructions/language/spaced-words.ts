// Spanish, Portuguese, French, German, Russian and Korean. Each line is an English word and what stands for it, without
// accents. A word with `*` takes any ending. One with `?` is also English or a name in code, and counts only beside
// other words of these lists.
export const SPACED_WORDS = `never: nunca jamas jamais nie? niemals никогда 절대*
don't: nao evita evites evite eviter vermeide ne? n' не нельзя избегай* хватит
stop: deja? dejes? pare? arrete arretez перестань* прекрати*
not: nicht kein keine keinen nichts pas? sin? sem? ohne sans? aucun aucune без
instead not: statt anstatt вместо
but: pero sino mas? mais sondern aber но а
always: siempre sempre immer toujours всегда 항상 반드시 꼭 앞으로*
still: todavia aun ainda encore? noch sigues sigue? еще 아직* 여전히
again: wieder nochmal novamente опять снова 또 다시
also: tambien tambem aussi auch тоже также
only: solo? solamente apenas seulement nur только
please: porfa bitte stp? svp? пожалуйста 제발
should: debe debes deben deberia* deve? devem dois doit doivent soll sollen sollte muss mussen должен должны нужно надо
remember: recuerda acuerdate lembre lembra помни запомни
forget: olvid* esquec* oublie* vergiss забудь* забывай*
you forgot: olvidaste esqueceu забыл забыла
I said: dije disse falei говорил* сказал*
why: pourquoi warum wieso почему зачем 왜
what: cual? qual? quoi что
how: como wie как
it: ca? es? это оно
this: esto eso esta este? isso isto ceci cela dies? этот эту 이거* 그거*
i know: se? sei? sais weiss знаю veo vejo vois sehe вижу entiendo entendo entendi comprends verstehe понимаю puedo consigo peux могу
works: funciona funcionan funcionando funcionar funcionou marche fonctionne funktioniert geht klappt работает работают carga carrega aparece aparecen muestra mostra abre? sale? compila hay? sirve запускается получается
fails: falla fallan fallando fallo fallaron falha falham falhando falhou echou* fehlgeschlagen fehl падает падают упал упали 실패*
use: usa usar usas usando uses? utiliza utilizar utilizando utilices utilise? utilisez utiliser utilize? benutz* nutze nutzen verwend* использ* 사용* 써 써줘 쓰지 쓰세요
add: anade anadas anadir agrega* agregues pon? pongas poner escribe escribas escribir crea crear crees adicion* coloque escreva crie criar ajout* ecris cree creer mets? fuge hinzufugen schreib* erstell* добав* пиши* напиши* созда* 추가* 달지 작성* 만들* 넣*
remove: quita quitar quites elimina elimines eliminar borra borres borrar remova apague supprim* enleve* entfern* losche убери* убирай удал* 삭제* 제거* 지워*
update: actualiza actualizar actualizaste actualices atualiz* aktualisier* обнов* 업데이트* 갱신*
change: cambia cambies cambiar cambios toques modifica modifiques modificar altere alterar mude mexa modifie? andere? andern меняй измени* трогай 수정* 변경*
fix: arregla* corrige corrija corregir behebe исправ* почини 고쳐*
run: ejecut* corre correr lanza rode? rodar executar lancer lancez lance? ausfuhren fuhre запус* 실행* 돌려*
check: revisa revisar comprueba verifica verifique verifie? prufe провер* 확인*
keep: manten mantenha garde? halte
do: haz hagas hacer faca fazer fais faire mach? mache machen делай сделай
ask: pregunt* pergunt* demande demander frag? frage fragen спраш* спроси* 물어*
reply: responde respondeme responda responder contesta habla hablame fale reponds repondez parle antwort* sprich отвеча* ответь говори 대답* 답변* 말해*
before: antes bevor vor? avant? перед 전에
after: despues depois apres nach после 후에
first: primero primeiro zuerst сначала 먼저
continue: continua continuar adelante weiter продолж* 계속*
comment: comentario* commentaire* kommentar* комментари* коммент 주석*
test: prueba pruebas teste? testes тест* 테스트*
docs: documentacion documentacao dokumentation doku документац* 문서*
file: archivo* fichero* arquivo* fichier* datei* файл* 파일*
code: codigo код кода коде 코드*
commit: committe? committen commitea commitear commitar коммит* закоммит* 커밋*
push: pushe pushen pushea* пуш* запуш* 푸시*
branch: rama ramas branche? ветк* 브랜치*
message: mensaje* mensagem mensagens nachricht* сообщени* 메시지*
error: errores erro? erros erreur* fehler ошибк* 오류* 에러*
type: tipo tipos typen тип типы типов 타입*
name: nombre nombres nome nomes nom? namen имена
dependency: dependencia* dependances abhangigkeit* зависимост* 의존성*
install: instala instalar instales instale installier* устан* 설치*
emoji: эмодзи 이모지*
short: corto cortos corta curto curta breve breves kurz кратко коротко 짧게 간결*
spanish: espanol castellano
portuguese: portugues
french: francais
german: deutsch
russian: русск*
korean: 한국어* 한글*
english: ingles anglais englisch английск* 영어*
and: y? e? et? und и
in: en? em? dans auf im? в на
with: con? com? avec mit? с
: estan estao el? los? las? les? des? un? una uma um? une que por favor? para? del? de? la? le? der? die? das? den? dem? ein eine einen o? os? al? lo? te? mi? mis? tus? tu? du? da? na? moi? nada hinzu vez lieu? zu? d' l' j' je? ya? si? sim? oui ja? vale? gracias obrigado merci danke да по я ты мне язык* 마 마세요 말아* 해 해줘 하지 주세요 좀`;

/** Several words that mean what none of them does alone. */
export const SPACED_PHRASES: [RegExp, string][] = [
  [/\b(?:(?:en|em) (?:vez|lugar) de|ao inves de|au lieu d[e']|plutot que)/g, "instead not "],
  [/\b(?:a partir de (?:ahora|agora)|de ahora en adelante|cada vez|ab jetzt|desormais)\b/g, "always"],
  [/\b(?:otra vez|de nuevo|de novo)\b/g, "again"],
  [/\b(?:immer noch|toujours(?= pas))\b/g, "still"],
  [/\bpor favor\b|\bs'il (?:te|vous) plait\b/g, "please"],
  [/\bpor que (\w+)aste\b/g, "why did you $1a"],
  [/\bpor que (\w+)iste\b/g, "why did you $1e"],
  [/\bentorno virtual\b|\bambiente virtual\b/g, "venv"],
  [/\bnada de\b/g, "no"],
  [/\bpor que\b/g, "why"],
  [/\b(?:tienes que|hay que|tem que|il faut)\b/g, "you must"],
  [/\b(?:mets|mettre|mis) a jour\b/g, "update"],
  // "No uses npm" forbids, and "no, usa npm" does not.
  [/\bno (?:(?:me|te|l[aeo]s?) )?(?=\w+(?:[ae]s|[aei]r)\b)|\bnao se (?=esquec)/g, "don't "],
  [/\b(n'oublie\w*|vergiss) (?:pas|nicht)\b/g, "don't forget"],
  [/\babre un\b/g, "open"],
];
