/** Tuned with `devcontext eval`; docs/ranking.md has the method and what each signal is worth. */
export const WEIGHTS = {
  /** BM25's saturation, and how much a text's length counts against it. */
  saturation: 1.2,
  lengthPenalty: 0.6,
  /** A word of the title counts as this many of the body. */
  title: 3,
  /** How soon repeating a word in the intent stops adding to it. */
  repetition: 4,
  /** Two words in a row that are one identifier in the code. */
  pair: 0.5,
  path: 1,
  symbol: 0.3,
  /** How much a word loses for being common in the repository's prose, as a template's words are. */
  commonInProse: 0.5,
  // These are added to the words' score, whose best is 1.
  mention: 0.6,
  similarCommits: 0.3,
  changedLately: 0.3,
  changedTogether: 0.1,
  matchingTest: 0.1,
  /** The epochs of history after which a commit counts half. */
  halfLife: 12,
  // These multiply a file's score.
  test: 0.5,
  data: 0.6,
  /** A test is graded at least this much of the source that it tests. */
  testOfSource: 0.5,
  /** The part of its file's relevance that a part keeps without any matching word. */
  partFloor: 0.3,
  partSaturation: 1.2,
  partLengthPenalty: 0.3,
  partRarity: 1,
  partNeighbours: 0,
  partFirst: 0,
  partPower: 1,
};
