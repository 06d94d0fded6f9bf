import type { Language } from "./cue.ts";

const DID = `added/removed/deleted/changed/made/put/used/wrote/created/modified/edited/left/said/dropped/renamed/moved/\
committed/pushed/replaced/introduced/reverted/touched/ran/mentioned/claimed/merged/assumed`;
const FAILING = `broken/failing/fails/fail/failed/crashing/crashes/erroring/errors/hangs/hanging/stuck/red/happening/\
happens/throws/throwing/blank/flaky/freezes/breaks`;
const APPEAR = "show/showing/shown/appear/appearing/visible/render/rendering/rendered/displayed/display/there";
const FUNCTION = `load/loading/start/starting/open/opening/run/running/compile/compiling/build/building/pass/passing/\
respond/responding/update/updating/trigger/triggering/fire/firing/connect/applied/help/clickable`;

export const english: Language = {
  person: {
    toldBefore: `i (have) (already/just/literally/clearly/explicitly/specifically) told you
      i (have) already/literally/clearly/explicitly/specifically said/asked/mentioned/explained
      ^ (no/nope/but/again) (,) i (just) said | as/like i (already) said | i keep telling/saying/asking/having
      how many times * i | did not i (just/already) say/tell | i said/asked * before/already/earlier/twice
      for the second/third/fourth/last/hundredth/millionth time , | you did it/that/this again
      you keep doing/using/adding/forgetting/ignoring/making/changing/removing/running/breaking/putting
      you are still using/doing/adding/not/ignoring | you still did/have not | ^ (but) again , | what did i (just) say/tell`,
    notAsked: `not what i (had) asked/wanted/want/meant/said/requested/need/expected | i did not ask/say/tell/want
      i never asked/said/told | nobody asked | i (only) asked you/for | you forgot/missed/ignored/skipped/misunderstood
      you have forgotten/missed/ignored/misunderstood | you should not have | you were (not) supposed to
      that/this is (all/just/completely/totally/plain) wrong/incorrect | that/this is not right/correct/it/true
      you are (not) wrong/listening/ignoring | ^ (no) (,) wrong file/branch/place/one/folder/directory/approach/$
      ^ (no) (,) not like/that/this that/this/one | you broke/messed/ruined/screwed | ^ stop doing/using/adding/changing
      ^ (no) (,) revert/undo that/this/it | ^ no/nope (,) use * not/instead | you did not update/run/add/follow/read/do/fix`,
    whyYou: `why (the/on) (hell/fuck/earth) did/are/would/have/were (not) you | why (did/do) you keep/not/did
      who told/asked you | what (the) (hell/fuck) are you doing | what (the) (hell/fuck) have you done`,
    meant: `i mean/meant | my point/question/concern is/was | i was talking/asking/referring/thinking | i am talking/asking
      i said/asked/wanted | what i want/need | to be clear | to clarify | the point/idea/goal is/was | misunderstanding`,
    expected: `i thought/expected/assumed/expect | i was expecting/hoping | i would (have) expect/expected
      supposed/meant to | we agreed/said/discussed/decided | should have been | used to be/work`,
    why: "^ (but/wait) (,) why | why is/are/do/does/did/not/was/would/the/no | how come | what happened",
    doubt: `do/does we/you/it/i (really/even/actually/still) need | is it/that/this (really/even) necessary/needed/right/correct/true
      are you/we sure | ^ (but) should/is/are/does/do/would/did/was/can/could not | , should/is/does/would not it/that/this/we
      i do not think/understand/get/follow/agree | i am not sure/convinced/following | i disagree | i am confused
      really/even $ | , no $ | what do you mean | not make sense | makes no sense | what is the point | i would argue`,
    didYou: "did/have you | are you | do you (even/actually/really) know/understand",
    youDid: `you (just/have/also/only) ${DID} | you are/were/did/have not | you are * doing/using/making | your change/changes/fix/code/edit`,
    refusal:
      "^ no/nope , | ^ no i/it/that/this/we/you/the/not/no/just/do/use | ^ nope | ^ not really/quite/exactly/that/this/the/like",
    stop: "^ (no) (,) stop/wait/whoa/woah | hold/hang on | stop doing/using/trying/adding | step back",
    but: "^ but/however | , but/though | though $",
    forbids: `^ (no/but/just) (,) do not | , (please) do not | ^ never | no need | i/we do not want/need | should/must not
      lets not | ^ avoid | no more | not allowed`,
    undo: "revert/undo/rollback/restore/unstage | put/change/bring/roll/go/switch/add * back | as it was | keep/leave * as is",
    remove: "remove/delete/drop/kill | get rid | take * out",
    instead:
      "instead/rather | , not | and not | ^ (no) (,) just/only use/do/make/the/keep | i (would) prefer | better to/if",
    should:
      "it/this/that/they/there should | should be/only/always/have/just/still | needs/has to be | must be | you should/need/must",
    denies: `it/that/this/there is not/no | they/we/these/those are not | it/that/this does not | we do not have/use
      not true/relevant/needed/necessary/required/related | no longer | we already | not exist | nothing to do`,
    dislike: `too much/many/long/big/small/complex/complicated/verbose/slow/wide/dark/bright/hard/generic/specific/far/fast/large
      ugly/horrible/terrible/awful/weird/strange/odd/confusing/misleading/messy/hacky/overkill/redundant/unnecessary/useless
      worse/bloated/overengineered/overcomplicated/overthinking/unreadable/annoying/inconsistent/awkward/clunky/pointless
      i do not (really) like/love | not (very/so/that/a) good/great/ideal/happy/enough/clear/helpful/useful/fan | i hate
      looks/feels/seems/sounds/is (a/really/very) (bit/little) bad/off | no good | way too | smell`,
    wrong:
      "wrong/incorrect/incorrectly/inaccurate/mistake/outdated/typo | not (quite/really) right/correct/accurate/match/aligned",
    missing:
      "missing/forgot/missed/incomplete/lacks/lost/gone/leftover | not complete/updated/included/done/finished/mentioned",
    annoyed: `wtf/fuck/fucking/shit/damn/ffs/ugh/argh/idiot/stupid/dumb/crap/bullshit/lazy/seriously/jesus/omg/nonsense
      what the hell/heck | come on`,
    hedge: "hmm/huh/uh/erm/oops | i feel/think | feels/seems like | sorry",
    stillBroken: `still (is/are) ${FAILING} | still (does/do/is/did/will/can) not work/working/fixed/${FUNCTION}
      still (getting/get/seeing/see/have/got) (the/an/a/that/this) (same) error/errors/bug/crash/problem/issue/failure
      ^ (still) (the/exact) same error/problem/issue/bug/failure/crash | getting/get/got/seeing the same error/problem/issue
      ${FAILING}/broke/crashed/happened again | still (the) same $/, | still no luck/change/good | ^ still nothing
      problem/issue/error/bug persists/remains | problem/issue/error/bug is back | problem/issue/error/bug is still there`,
    broken: `does/did/do not (seem) (to) (really) work | not working | it/that/this is (now) broken/failing/crashing
      ^ (now) it/that/this (just/now) crashes/crashed/fails/failed/broke/hangs | did not fix/help | stopped working
      no longer works | nothing happens/happened/changed | tests/build/ci/lint (is/are) (now) failing/broken/fails/fail/failed`,
    trouble: `error/errors/exception/bug/broken/broke/crash/crashes/crashed/crashing/fails/failed/failing/failure/panic/stuck
      hangs/freezes/regression/traceback/glitch/flickers/blank/timeout | not ${FUNCTION} | something (is) wrong/off
      issue/problem is/with/where | an/one/another issue/problem`,
    unseen: `not (seem) (to) see/seeing/find | not (being) ${APPEAR} | nothing/disappeared/disappears | no change/effect/difference/output
      i see no | i can not`,
    tried: `i (am/just/now/still) get/got/getting/see/seeing/tried/tested/ran/noticed/receive | when/after i | ^ getting/got/seeing/tried
      it (now/just/only) says/shows/gives/throws/returns/keeps | now it | what is happening/going/wrong`,
    still: "still",
    again: "again | the same | another time | once more | back to | keeps | every time",
    approval: `yes | ok $/, | ^ sure/great/nice/perfect/good/cool/awesome/excellent/approved/agreed/lgtm/thanks | thank you | go ahead
      looks/sounds/all good/great | makes sense | i agree/like/love`,
    works:
      "it/that/this works/worked | works/working now/fine/great | now works | fixed it | is/are passing/green/fixed",
    order: `^ (lets) commit/push/merge/continue/proceed/create/implement/add/write/run/review/start/open/build/update/next/release
      ^ can/could you/we add/create/write/run/review/implement/commit | i want/need to | i would like`,
    inquiry: "^ how/what/which/where/when/who/explain | tell/show/give me | is there | what about/if",
    newMind:
      "^ actually | on second thought | never mind | nevermind/nvm | changed my mind | my bad/mistake/fault | i was wrong | i forgot",
    supposing: "if/unless/whether/whenever/suppose/imagine/ensure | in case | make sure | so that",
    harmless: `^ no problem/problems/worries/rush/thanks/thank/idea | no (more/new) problem/problems/errors/issues/bugs/failures
      not (a/an) problem/issue/bad | do not worry | ^ why not $ | why do not you/we try/go/start | nothing (is) wrong/else
      run/try/check/do/test/review (it/that/this/them) again | run (the) tests again | error handling/handler/boundary
      no longer fails/crashes/broken | not broken/failing anymore | still works/passes/pass/good/fine
      ^ no (,) that is fine/ok/all/good/everything | ^ no (,) it is fine/ok | ^ no , thanks/thank`,
  },
  agent: {
    admits: `you are (absolutely/completely/totally/quite) right/correct | my mistake/bad/fault/error/apologies | sorry/apologize/apologies/oops
      i was wrong | i should (not) have | i missed/misread/misunderstood/forgot/overlooked/overcomplicated/assumed/conflated/broke
      i incorrectly/mistakenly/accidentally/wrongly | on me`,
    concedes:
      "good/great/nice/fair/valid catch/point/call/eye | ^ fair/right/agreed/true/indeed | ah | i agree | makes sense | fair enough",
    complies:
      "^ understood/noted | got it | i see $/, | i will not | instead | rather than | you want/mean/meant | simplify/simpler",
    reverts:
      "revert/reverting/reverted/undo/undoing/restore/restoring/restored/removing/removed/dropping/dropped | let me remove | i will remove",
    diagnoses: `the (real/actual) issue/problem/bug/error/failure/culprit | root cause | found it | ^ found the | that explains
      is failing/missing/caused/broken | because | ^ two/three issues/problems/bugs`,
    investigates:
      "investigate/investigating/debug/diagnose/reproduce/trace/dig | what is happening/going/wrong | check/see why",
    fixes: "fix/fixed/fixing/corrected/correcting",
    claimsDone:
      "^ done/fixed/implemented/updated/added | should (now) work | now works | tests pass/passing | try (it) again/now | successfully",
    explains: "good/great question/idea | ^ yes/no/sure | here is/are",
  },
};
