import { mapValues, once } from "es-toolkit";
import { type Linear, loadLinear } from "../../model/linear.ts";
import stored from "../../model/weights/instructions.json" with { type: "json" };
import { type TopicReader, topicReader } from "./topics.ts";

/** The models that read one sentence. docs/instructions.md says what each was trained on. */
export interface LinearModels<Model = Linear> {
  /** It is part of an instruction that recurs, or states a preference. */
  preference: Model;
  /** It states a preference that would hold for other tasks. */
  general: Model;
  /** It is an everyday order, such as "commit and push". */
  routine: Model;
  /** It asks for nothing of its own: assent, thanks, "still broken". */
  remark: Model;
  /** A person could accept these words as a rule, unchanged. */
  rule: Model;
  /** It says outright that it holds from now on. */
  standing: Model;
  /** The words of a rule begin, or end, at this place in a sentence. */
  cut: Model;
  /** This word is one that the wordings of an instruction have in common. */
  keyWord: Model;
  /** No classifier: its score for a term is the log of how rare the term is in what people type. */
  rarity: Model;
}

export interface SentenceModels extends LinearModels {
  topics: TopicReader;
}

/** Logistic regression on named measures, each put on one scale and squashed so that no outlier decides alone. */
export interface Ranker {
  bias: number;
  measures: Record<string, { centre: number; spread: number; weight: number }>;
}

export interface InstructionModels extends SentenceModels {
  /** A group is one instruction. */
  ranker: Ranker;
  /** A wording of a group could be accepted unchanged. */
  clarity: Ranker;
}

export const shippedModels = once(
  (): InstructionModels => ({
    ...mapValues(stored.sentences, loadLinear),
    topics: topicReader(stored.topics),
    ranker: stored.ranker,
    clarity: stored.clarity,
  }),
);
