import { stem } from "../../../text/tokens.ts";

export const wordSet = (list: string): Set<string> => new Set(list.trim().split(/\s+/));

/** Words that say nothing of the subject. Those that say how a thing was asked for are read in mood.ts. */
export const GRAMMAR = wordSet(`a about above actually again ah ahead all already alright also always am an and any
anymore anything anyway anywhere everywhere are as at be because been being below both btw but by can could currently did do does doing done
e eg either else ensure etc even ever every everything for forget forgot from g get gets getting give go goes going gonna
good got great guess had has have having he here hey hmm how however i i'd i'll i'm i've ie if im in into is it it'd it'll it's
its itself just kindly know let let's lets like likely ll made make makes making many may maybe me might mind mine more
much must my need needed needs nice now of oh ok okay on one ones onto or other our out perfect perhaps please pls plz
possible prefer probably quite really remember s said same say see seems sense shall she should so some something sorry still
stuff such sure t tell than thank thanks that that's thats the their them then there there's these they thing things
think this those though time to told too try u up us use used uses using ve very via want wanted wants was way we we'd
we'll we're we've well were what what's whatever when whenever where whether which while who why will with worry worries would yeah
yep yes yet you you'd you'll you're you've your`);

// The first word of a line stands for the rest.
const SYNONYMS = `add adding write wrote written create include put insert
update refresh sync revise
doc docs documentation readme
changelog releasenotes
test spec unittest
pr mr
lint linter
format formatter fmt
subagent
check verify validate confirm
separate individual split
short shorter shorten concise brief terse succinct
simple simpler simplify
run ran rerun execute
change modify edit touch alter
big bigger large larger huge
main master trunk
repo repository codebase
dependency dep deps
folder directory dir
config configuration
reply respond answer
latest newest
venv virtualenv
docker container
translate translation i18n localize localise
apologize apologise apology
coauthor attribution
minimal minimum smallest
unrelated irrelevant`;

const CANONICAL = new Map(
  SYNONYMS.split("\n").flatMap((line) => {
    const stems = line.split(" ").map(stem);
    return stems.map((one): [string, string] => [one, stems[0] ?? one]);
  }),
);

export const canonical = (wordStem: string): string => CANONICAL.get(wordStem) ?? wordStem;

export const termSet = (list: string): Set<string> => new Set([...wordSet(list)].map((word) => canonical(stem(word))));

/** The steps through which any task is driven. An order made of these alone teaches nothing. */
export const ROUTINE = termSet(`add address after against amend apply approve back before begin branch bug build bump
change check checkout ci clean cleanup close code come comment commit complete continue current cut deploy diff draft error explain
fail failure feedback file find finish first fix gh git github help implement implementation install investigate issue
item last launch latest left local log look main merge message move new next off open option origin output over phase pick plan pr
problem proceed publish pull push read ready rebase recent release remaining remote repo resolve rest restart result
resume retry revert review run server ship show stage start status step summarize summary tag take task test two undo
update version work app conflict
critical high low medium minor patch severity`);

/** Words that can be left out of a rule, or swapped, without changing it: "no comments", "don't add comments in the code". */
export const LIGHT = termSet("add change code file keep leave new project repo run stick switch unnecessary work");

/** How work is done, as opposed to what is being built: the subjects of standing instructions in any project. */
export const CRAFT =
  termSet(`abstraction agent approach approval architecture ask assume assumption backward best branch
browser changelog check ci clean cli comment commit compatibility consistent convention coverage dead dependency
description discuss doc duplicate e2e emoji english existing fallback format full guess guideline hack hardcode
helper import integration jargon latest legacy lint manually mcp merge message minimal mock naming parallel pattern
permission plan plugin pr practice proper push read rebase refactor regression reply research reuse review root
scope script search separate short simple skill squash standard style subagent summary test tone tool type typecheck
workaround workflow worktree`);

export const VERBS =
  wordSet(`activate add address adjust align allow amend analyse analyze answer apply ask assume audit
be begin branch break bring build bump call capture change check checkout choose clean close collect come commit compare
complete configure confirm consider consult continue convert copy cover create cut debug define delegate delete deploy
describe design disable discuss dispatch do document double drop edit enable ensure execute explain explore export
extract fetch figure find finish fix fixup focus fold follow format generate get give go group handle have hide implement
import improve include inline inspect install investigate invoke keep launch leave limit link lint list load log look
maintain make mark match mention merge migrate mock modify move name note open organise organize pass perform pick pin
place plan prefer prefix prepare present preserve print proceed propose provide publish pull push put raise read rebase
rebuild record reduce refactor refer reference regenerate release remember remove rename reply replace report rerun
research resolve respect respond restart return reuse revert review rework rewrite run save say scan search seek send
separate set share ship shorten show sign simplify skip sort spawn speak split squash stage start stay stick store
suggest summarise summarize switch sync tag take talk target tell test think throw touch track translate treat try turn update
upgrade use validate verify wait work wrap write`);

/** Every stem named above. None of them is ever taken for a typo. */
export const KNOWN_STEMS = new Set([...CANONICAL.keys(), ...ROUTINE, ...CRAFT, ...[...VERBS].map(stem)]);
