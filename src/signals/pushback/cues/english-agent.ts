import type { Language } from "./cue.ts";

export const englishAgent: Language["agent"] = {
  admits: `you are (absolutely/completely/totally/quite) right/correct | my mistake/bad/fault/error/apologies
    sorry/apologize/apologies/oops | i was wrong | i should (not) have | on me $/,`,
  confesses: `i missed/misread/misunderstood/forgot/overlooked/overcomplicated/assumed/conflated/broke/introduced/skipped/left
    i incorrectly/mistakenly/accidentally/wrongly | i was | i did/had/have not | honest/honestly | ^ not yet
    my earlier/previous/last/change/edit/fix/bad/mistake/apologies | sorry/apologize`,
  concedes:
    "good/great/nice/fair/valid/excellent catch/point/call/eye | ^ fair/right/agreed/true/indeed | i agree | fair enough",
  sees: "^ i see | ah | i (can) see the/what/it | now i see/understand",
  complies: "^ understood/noted | got it | i will not | you want/mean/meant | going forward | from now",
  contrasts: ", not | instead | rather than | simplify/simpler/simplified/properly/actually | is not",
  reverts: `revert/reverting/reverted/undo/undoing/restore/restoring/restored/removing/removed/dropping/dropped
    let me remove/redo/rewrite/adjust/rework/rethink | i will remove/drop/switch`,
  diagnoses: `the (real/actual) issue/problem/error/failure/culprit is/was | root cause | found it | ^ found the | that explains
    is failing/missing/caused/broken/being | ^ two/three issues/problems/bugs | ^ the error/failure | regression`,
  investigates:
    "investigate/investigating/debug/diagnose/reproduce/dig | what is happening/going/wrong | check/see why",
  retries: `still | this time | my previous/last/earlier/first | ^ same | the real/actual | step/stepping back
    different approach | rethink`,
  fixes: "fix/fixed/fixing/corrected/correcting",
  proceeds:
    "^ committed/pushed/merged/created/added/starting/running/pr | i will start | let me start/read/explore | makes sense",
  claimsDone: "^ done/fixed/implemented/updated | should (now) work | now works | try (it) again/now | successfully",
  explains: "good/great question/idea | ^ no/sure | here is/are",
};
