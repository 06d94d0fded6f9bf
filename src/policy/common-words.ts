import { stem } from "../text/tokens.ts";

const EVERYDAY = `able about above across actual actually add after again against agent ago ahead all allow almost alone
along already also although always among and another answer any anything anyway appear apply are aren't around ask
assume available avoid away back bad base because become been before begin behind being below best better between big
both break bring broken but call came can can't cannot care careful case cause certain change choose clean clear close
come complete confirm consider continue correct could couldn't create current day decide describe detail did didn't
different direct directly does doesn't doing don't done down during each earlier early easy either else end enough ensure
entire even ever every everything exact exactly example except exist expect explain extra fact far few final find fine
finish first follow for forget form found from full further gave get give given goes going gone good got great had half
hand happen hard has have haven't help her here high him his hold how however i'll i'm i've idea important include inside
instead into isn't it's its itself just keep kept kind know known large last late later least leave left less let let's
level like likely little long look lot low made main make many matter may maybe mean mention might mind miss more most
move much must name need never new next none normal not note nothing now number off often okay old once one only onto
open order other otherwise our out outside over own part pass people per person pick place plain please point possible
prefer present previous probably problem proper properly provide put question quick quite rather ready real really reason
remember remove replace require rest result right said same say second see seem seen sent separate set several she short
should shouldn't show side simple simply since single small some someone something sometimes soon specific start state
stay step still stop such support sure take tell than thank that that's the their them then there these they thing think
this those though three through time together told too top tried true try turn twice two under unless until upon use
user usual usually very via wait want was wasn't way we're well went were what whatever when whenever where whether which
while who whole why will with within without won't word work would wrong yes yet you you're your yourself`;

const EVERY_SESSION = `app application argument branch bug build check class code command comment commit component config
content context data default delete directory edit empty error execute exit fail failure false feature field file fix
flag folder function implement implementation import input instruction invalid issue line list load local log message
method model option output package page path plan project read repo repository request response return review rule run
save script search server session setting source string system task test text tool type unknown update valid value
variable verify version write written`;

let common: Set<string> | undefined;

/** Whether a stem is so frequent in talk with a coding agent that it says nothing about the subject. */
export function isCommon(wordStem: string): boolean {
  common ??= new Set(`${EVERYDAY} ${EVERY_SESSION}`.split(/\s+/).map(stem));
  return common.has(wordStem);
}
