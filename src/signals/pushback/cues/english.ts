import type { Language } from "./cue.ts";
import { englishAgent } from "./english-agent.ts";

const DID = `added/removed/deleted/changed/made/put/used/wrote/created/modified/edited/left/said/dropped/renamed/moved/\
committed/pushed/replaced/introduced/reverted/touched/ran/mentioned/claimed/merged/assumed/kept/hardcoded/included/gave`;
const FAILING = `broken/failing/fails/fail/failed/crashing/crashes/erroring/errors/hangs/hanging/stuck/red/happening/\
happens/throws/throwing/blank/flaky/freezes/breaks/occurs/occurring`;
const APPEAR =
  "show/showing/shown/appear/appearing/visible/render/rendering/rendered/displayed/display/displaying/there";
const FUNCTION = `load/loading/start/starting/open/opening/running/compile/compiling/building/pass/passing/respond/\
responding/updating/trigger/triggering/triggered/fire/firing/connect/connecting/applied/clickable/saving/saved/scrolling`;
const CHECKS =
  "test/tests/build/ci/lint/linter/linters/linting/typecheck/pipeline/deploy/deployment/check/checks/job/workflow";

export const english: Language = {
  person: {
    toldBefore: `i (have) (already/just/literally/clearly/explicitly/specifically) told you
      i (have) already/literally/clearly/explicitly/specifically said/asked/mentioned/explained/stated
      ^ (no/nope/but/again) (,) i (just) said | as/like i (already) said | i keep telling/saying/asking
      how many times * i | did not i (just/already) say/tell | i (have) said/asked * before/already/earlier/twice
      second/third/fourth/fifth/hundredth/millionth time i (am/have) say/saying/said/tell/telling/told/ask/asking/asked
      for the second/third/fourth/last/hundredth/millionth time , | you did it/that/this again | ^ told you
      you keep doing/using/adding/forgetting/ignoring/making/changing/removing/running/breaking/putting
      you are still using/doing/adding/not/ignoring | you still did/have not | ^ but again , | ^ (once/yet) again , (please) do/use/run/never/always/stop/you/no/not | what did i (just) say/tell
      you ${DID}/forgot/broke/ignored/skipped * * again $/, | we (have) (already) talked/been about/over this`,
    notAsked: `not what i (had) asked/wanted/want/meant/said/requested/need/expected | i did not ask/say/tell/want
      i never asked/said/told | nobody asked | i only asked | ^ (no/but) (,) i asked you to/not | i asked for * * not
      you forgot/missed/ignored/skipped/misunderstood | you have forgotten/missed/ignored/misunderstood
      you should not have | you were (not) supposed to | you are (not) wrong/listening/ignoring
      that/this is (all/just/completely/totally/plain/still) wrong/incorrect | that/this is not right/correct/it/true
      that/this is the wrong | you ${DID} the wrong | ^ (no) (,) wrong file/branch/place/one/folder/directory/approach/$
      ^ (no) (,) not like/that/this that/this/one | you broke/messed/ruined/screwed | ^ no/nope (,) i meant/mean
      ^ (no) (,) stop doing/using/adding/changing/making/touching/editing | ^ (no) (,) do not do that/this/it
      ^ (no) (,) revert/undo that/this/it | ^ no/nope (,) use * not/instead
      ^ (no/nope) (,) use * , not | ^ no/nope (,) (please) do not use/add/touch/change/edit/commit | you did not update/run/add/follow/read/do/fix/finish/test/commit`,
    whyYou: `why (the/on) (hell/fuck/earth) did/are/would/have/were (not) you | why (did/do) you keep/not/did
      who told/asked you | what (the) (hell/fuck) are you doing | what (the) (hell/fuck) have you done`,
    meant: `i mean/meant | my point/question/concern is/was | i was talking/asking/referring/thinking | i am talking/asking
      i said/asked/wanted | what i want/need | to be clear | to clarify | the point/idea/goal is/was | misunderstanding
      i was (more/less) worried/concerned | i am more/less worried/concerned/interested | the whole point`,
    expected: `i/we thought/expected/assumed/expect | i was expecting/hoping | i would (have) expect/expected
      supposed/meant to | we agreed/said/discussed/decided | should have been | used to be/work | ^ remember`,
    why: "^ (but/wait) (,) why | why is/are/do/does/did/was/would/the/no | how come | what happened",
    doubt: `do/does we/you/it/i really/even/actually/still need | why do/does/would we/it (even) need | are you/we sure
      is it/that/this (really/even) necessary/needed/right/correct/true | what do you mean | what is the point
      ^ (but) should/is/are/does/do/would/did/was/can/could not it/that/this/we/there/they/the/you
      , should/is/does/would not it/that/this/we | ^ (but) should/can/could/do/did we not | really $ | , no $`,
    unconvinced: `i do not (really) think/understand/get/follow/agree | i am not sure/convinced/following | i disagree
      i am confused | not make (any/much) sense | makes no sense | i would (now) argue`,
    didYou: "did/have you | are you | do you (even/actually/really) know/understand",
    youDid: `you (just/have/also/only) ${DID} | you are/were/did/have not | you are * doing/using/making
      your change/changes/fix/code/edit/approach/solution/version`,
    you: "^ (but) you",
    refusal: `^ no/nope , | ^ no i/it/that/this/we/you/the/not/no/just/do/use/keep/leave/lets | ^ nope
      ^ not really/quite/exactly/that/this/the/like/just/only/as/in/a/there/here/what`,
    stop: "^ (no) (,) stop/wait/whoa/woah | hold/hang on | stop doing/using/trying/adding | step back",
    but: "^ but/however | though $ | ^ sure/good/nice/great/fine (,) but",
    forbids: `^ (no/but/just) (,) do not | , (please) do not | ^ never | no need | i/we do not (really) want/need
      should/must not/never | lets not | ^ avoid | no more | not allowed | no reason to`,
    undo: `revert/undo/rollback/restore/unstage | put/change/bring/roll/go/switch/add/move * back | as it was | keep/leave * as is
      ^ (no) (,) keep/leave | the way it was | like/as before`,
    remove: "remove/delete/drop/kill | get rid | take * out",
    instead: "instead/rather | i (would) prefer | better to/if | a better/simpler/proper/cleaner",
    redirects: "^ (no/just) (,) use | , not | and not | need/have to use | should use | the correct/right/proper",
    restricts: "^ (no) (,) just/only | only want/need | not all/everything | i/we only/just want/need/wanted",
    adjusts: `make it/them/this/that * more/less/smaller/bigger/shorter/longer/simpler/larger/wider/darker/lighter/tighter
      a bit/little more/less | more like | simplify/shorten/redo/rewrite/reword/rephrase | ^ make it`,
    should: `it/this/that/they/there should | should be/only/always/have/just/still | needs/has to be | must be
      you should/need/must/have | it needs`,
    asserts: "^ (but) it/that is | ^ (but) they/those are | ^ (but) we (already) have | already | actually",
    reminds: "^ what about | as well $ | too $ | ^ where is/are",
    negation: "not/never/no/nothing/none/neither",
    denies: `it/that/this/there is not/no | they/we/these/those are not | it/that/this does not | we do not have/use
      not true/relevant/needed/necessary/required/related | no longer | not exist/matter | nothing to do | is different`,
    dislike: `too much/many/long/big/small/complex/complicated/verbose/slow/wide/dark/bright/hard/generic/specific/far/fast
      too large/high/low/close/tight/narrow/tall/short/vague/technical/busy/heavy/strong/intense/aggressive/noisy/broad
      ugly/horrible/terrible/awful/confusing/misleading/messy/hacky/overkill/redundant/unnecessary/useless/yuck/gross/sucks
      worse/bloated/overengineered/overcomplicated/overthinking/unreadable/annoying/inconsistent/awkward/clunky/pointless
      i do not (really) like/love | not (very/so/that/a) good/great/ideal/happy/enough/clear/helpful/useful/fan | i hate
      looks/feels/seems/sounds/is (a/really/very) (bit/little) bad/off/weird/strange/odd | no good | way too | smell
      not * enough | hard to read/follow/understand/see | not look/feel/sound (quite) good/right/like`,
    wrong: `wrong/incorrect/incorrectly/inaccurate/mistake/typo | not (quite/really) right/correct/accurate/match/aligned/centered
      misaligned/mismatch/backwards/swapped/inverted`,
    missing: `missing/forgot/missed/incomplete/lacks/lost/leftover
      not (been) complete/updated/included/done/finished/mentioned/present/committed/pushed/implemented`,
    annoyed: `wtf/fuck/fucking/shit/damn/ffs/ugh/argh/idiot/stupid/dumb/crap/bullshit/lazy/seriously/jesus/omg/nonsense/dude/bro
      what the hell/heck | come on`,
    hedge: "hmm/huh/uh/uhm/um/erm/oops | i feel/think | feels/seems like | sorry | well ,",
    stillBroken: `still (is/are) ${FAILING} | still (does/do/is/did/will/can) not (completely/fully) work/working/fixed/${FUNCTION}
      still (getting/get/seeing/see/have/got) (the/an/a/that/this) (same) error/errors/bug/crash/problem/issue/failure
      ^ (still) (the/exact) same error/problem/issue/bug/failure/crash | getting/get/got/seeing the same error/problem/issue
      ${FAILING}/broke/crashed/happened again | still (looks/is) (the) same $/, | still no luck/change/good | ^ still nothing | still (is) not fixed/working
      i/we (am/are/can) still see/seeing/get/getting | still goes/is/looks blank/wrong/off
      problem/issue/error/bug persists/remains | problem/issue/error/bug is back | problem/issue/error/bug is still there`,
    didNotWork: `^ (no/nope/but) (,) (that/this/it) (does/did/is) not work/working | ^ (no/nope) (,) (that/this/it) did not fix/help
      your change/changes/fix/code/edit/patch/script (does/did/is) not work/working/compile | your change/changes/fix/edit/patch broke
      ^ (now) that/this/it (is) (now) broke/broken/crashes`,
    broken: `does/did/do not (seem) (to) (really) work | not working | it/that/this is (now) broken/failing/crashing
      ^ (now) it/that/this (just/now) crashes/crashed/fails/failed/broke/hangs | did not fix/help/respond | stopped working
      no longer works | nothing happens/happened/changed | does nothing | not do anything | is/are/looks broken | not fixed`,
    checks: `${CHECKS} (is/are) (now) failing/broken/fails/fail/failed/red/error/errors/failure/failures
      failing/broken/failed ${CHECKS} | fix (the) (§) (run) ${CHECKS}`,
    trouble: `error/errors/exception/bug/broken/broke/crash/crashes/crashed/crashing/fails/failed/failing/failure/panic/stuck
      hangs/freezes/regression/traceback/glitch/flickers/flickering/blank/overflows/overflowing/overlaps/overlapping/laggy
      not ${FUNCTION} | something (is) wrong/off | cut off | timed/times out | weird/strange/odd | not * correctly/properly
      get/getting/got/gives (a) 0 $/,/when/on/from | issue/problem is/with/where | an/one/another/some issue/issues/problem`,
    unseen: `not (seem) (to) see/seeing/find | not (being) ${APPEAR} | nothing/disappeared/disappears | is/are/be gone/empty
      no change/effect/difference/output | i see no | i can not`,
    tried: `i/we (am/are/just/now/still) get/got/getting/see/seeing/tried/tested/ran/noticed/receive | when/after i
      ^ getting/got/seeing/tried/hitting/receiving | it (now/just/only) says/shows/gives/throws/returns/keeps
      what is happening/going/wrong | why is this/that/it happening | any idea why`,
    now: "now it/the/i/there is/get/see/does/can | is/are * now $ | anymore | previously | right now | worked before",
    still: "still",
    persists: `^ (but) still | still see/seeing/get/getting/got/has/have/not/no/too/there/here/shows/showing/says/looks/reads/the/a/wrong
      still is/are/does/do/did/can/will not | is/are still | it/that/this still | no change/difference/luck | nothing changed`,
    recurs: `same error/problem/issue/bug/failure/reason/result/thing/behavior/behaviour/mistake | exact/exactly (the) same
      it/you/is/are/we * * again $/, | missing/wrong/gone/down/back * again | yet/once again | back to * same | keeps/keep happening/failing/crashing/getting | every (single) time`,
    again: "again | ^ same | the same | another time | once more | keeps | every time",
    approval: `yes | ok $/, | ^ sure/great/nice/perfect/good/cool/awesome/excellent/approved/agreed/lgtm/thanks | thank you
      go ahead | looks/sounds/all good/great | makes sense | i agree/like/love`,
    works:
      "it/that/this works/worked | works/working now/fine/great | now works | fixed it | is/are passing/green/fixed",
    order: `^ (lets) commit/push/merge/continue/proceed/create/implement/add/write/run/review/start/open/update/next/release
      ^ can/could you/we add/create/write/run/review/implement/commit/update | i would like`,
    inquiry:
      "^ how/what/which/where/when/who/explain | tell/show/give me | ^ is there | ^ do we need/have/want | ^ any",
    proposes:
      "^ lets/maybe/consider | ^ can/could/should we | what if | how about | i guess | we could/can/might | wondering | what do you think",
    relays: `high/medium/low/critical severity | ^ high/medium/low/critical/nit/minor/major/§ , the/§ | findings/finding/reviewer
      this/some/review/pr feedback/comment/comments | ^ consider adding/using`,
    declines: `^ no/nope $ | ^ (no/nope) (,) not yet/now $ | ^ (no/nope) (,) no need/problem/worries (,) (thanks) $
      ^ no/nope (,) i/we have/did/do/am/are not $ | ^ no/nope (,) go with/ahead * $ | ^ i do not know/mind/care $
      ^ no/nope (,) thanks/thank * $ | ^ (that) (is) not bad $`,
    newMind:
      "^ actually | on second thought | never mind | nevermind/nvm | changed my mind | my bad/mistake/fault | i was wrong | i forgot",
    supposing: "if/unless/until/whether/whenever/suppose/imagine/ensure | in case | make sure | so that",
    harmless: `^ no (,) problem/problems/worries/rush/thanks/thank/idea | no (more/new) problem/problems/errors/issues/bugs/failures
      not (a/an) problem/issue/bad | do not worry/forget | ^ wait for/until | pass/passes/works/green again | ^ use (the) first/second/third/option | ^ why not $ | why do not you/we try/go/start | nothing (is) wrong/else
      run/try/test/review (it/that/this/them) again | run (the) tests again | error handling/handler/boundary
      no longer fails/crashes/broken | not broken/failing anymore | still works/passes/pass/good/fine
      ^ is/are/does/do it/that/this/they still | why did/would you choose/pick/recommend/prefer/suggest
      should/could/would/might/must still | still not sure | still reviewing/reading/thinking/waiting
      ^ same thing for/with/in | still need to | ^ no (,) that is fine/ok/all/good/everything | ^ no (,) it is fine/ok`,
  },
  agent: englishAgent,
};
