import { stem } from "../text/tokens.ts";

const EVERYDAY = `able about above accept access across action active actual actually add additional address after again
against agent ago ahead all allow almost alone along already also alternative although always among and another answer
any anything anyway appear apply approach are aren't around ask assume automatically available avoid away back bad base
basic because become been before begin behavior behind being below best better between big both break bring broken but
call came can can't cannot care careful case cause certain change choose clean clear close come common complete confirm
consider contain continue control correct correctly could couldn't create current day decide define depend describe
description detail did didn't different direct directly does doesn't doing don't done down during each earlier early
easy effect either else end enough ensure entire etc even ever every everything exact exactly example except exist
expect explain explicit extra fact far feel few final find fine finish first focus follow for forget form found from
full fully further future gave get give given goes going gone good got great guess had half hand happen hard has have
haven't help her here high him his hold how however i'll i'm i've idea important improve include information initial
inside instead interest into isn't it's its itself just keep kept kind know known large last late later latest learn
least leave left less let let's level like likely little long look lot low made main make many match matter may maybe
mean mention might mind miss more most move much multiple must name necessary need never new next non none normal not
note nothing notice now number off often okay old once one only onto open order other otherwise our out outside over own
part pass past people per person pick place plain please point possible practice prefer present previous probably
problem proceed produce proper properly provide put question quick quite rather ready real really reason receive recent
recommend refer reflect related relevant remain remember remove repeat replace require rest result right said same say
second see seem seen select sense sent separate set several share she short should shouldn't show side similar simple
simply since single skip small solution solve some someone something sometimes soon specific specify standard start
state stay step still stop success such suggest support sure take tell than thank that that's the their them then there
there's these they thing think this those though thought three through time together told too top tried true try turn
twice two under unless until upon use user usual usually very via wait want was wasn't way we're well went were what
what's whatever when whenever where whether which while who whole why will with within without won't word work would
wrong yes yet you you're your yourself`;

const EVERY_SESSION = `app application argument branch bug build check class code com command comment commit component
config configure content context copy core data default delete dev develop directory disable display edit empty enable
error execute exit fail failure false feature field file fix flag folder function generate handle http implement
implementation import info input instruction internal invalid investigate issue item key line link list load local log
logic message method mode model object operation option output package page path pattern perform phase plan process
project prompt read repo report repository request resolve response return review root rule run save script search
section server session setting setup source src status string structure summary system target task test text tool type
unknown update url usage valid value variable verify version view warning write written www`;

let common: Set<string> | undefined;

/** Whether a stem is so frequent in talk with a coding agent that it says nothing about the subject. */
export function isCommon(wordStem: string): boolean {
  common ??= new Set(`${EVERYDAY} ${EVERY_SESSION}`.split(/\s+/).map(stem));
  return common.has(wordStem);
}
