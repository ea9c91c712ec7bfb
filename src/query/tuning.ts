// The numbers that are set by hand, each with what it trades. The fitted ones are in `rank/weights.json`, and the
// relevance of each selector is in `model/vocabulary.ts`. Change one only if `eval` says so.

/** What any piece is taken to cost beyond its text, until it is priced. More favours large pieces. */
export const HEADING_TOKENS = 60;

/** Reading the intent into terms. */
export const QUERY = {
  /** What a term in each zone counts for, and the count at which repeats there give half of all they can. */
  zones: {
    title: { weight: 2, saturation: 0.5 },
    prose: { weight: 1, saturation: 3 },
    code: { weight: 0.7, saturation: 0.7 },
  },
  /** Against a word. A pair of words also counts through each of them. */
  compoundWeight: 0.7,
  /** The heaviest are kept. More helps only a pasted log, and each costs look-ups. */
  mostTerms: 600,
};

/** BM25's two constants, for each kind of text. Parts and messages are much alike in length, so length counts for less. */
export const BM25 = {
  files: { k1: 2, b: 0.65 },
  parts: { k1: 1.5, b: 0.5, typicalWords: 120 },
  messages: { k1: 1, b: 0.5, typicalWords: 16 },
};

/** From postings to short lists. Each bound trades recall for time. */
export const SEARCH = {
  /** What a large repository skips is the common words, which decide little. */
  mostPostings: { code: 16_000, test: 5000, data: 1500, prose: 3000 },
  /** What a match in each field adds to the score by which the short lists are made. */
  boosts: { body: 1, directory: 1, name: 3, symbol: 0.5, literal: 0.7, defines: 1.5, definesWord: 0.3 },
  /** How many files get features for their words. A large budget has one for every `tokensPerFile`. */
  byWords: { code: 50, data: 5, test: 15 },
  tokensPerFile: 600,
  /** How many more each sign from history or from names brings in. */
  byEachSign: 8,
  similarCommits: 30,
  /** How well against the best a commit must match to be told as a precedent. */
  closeCommit: 0.55,
  /** A word in a larger share of the messages is not looked up. */
  commonInMessages: 0.1,
};

export const RANK = {
  /** How many of the best files pass weight to those that they change with or are named like. */
  leaders: 4,
  /** Beside its words, what makes a file a leader before any model has a say. */
  leading: { similarCommits: 0.4, named: 0.4, namedAsModule: 0.15 },
  /** How many large files have their parts read: the cascade's one cut. A large budget has more. */
  survivors: { code: 24, test: 8 },
};

/** The least chance, that the intent is about this code, for each match. More turns away more junk, and more real reports. */
export const MATCH = { fair: 0.15, weak: 0.06 };

/** From 0 to 1, for what no model has scored. */
export const GRADES = {
  /** The most that a source file gets by its words alone, so that any that was scored comes first. */
  unranked: 0.1,
  /** Tests and data, against code. */
  besideCode: 0.4,
  /** What a file in a very wide scope gets with no matching word. Less makes a wide scope mean less. */
  wideScope: 0.3,
  /** What a part keeps of its file's relevance with no matching word. */
  part: 0.4,
  /** The same as a factor, beside a part that a reference points at. */
  besidePointed: 0.8,
  /** The least, against the best, at which prose and the parts of prose are worth their tokens. */
  leastProse: 0.5,
  leastProsePart: 0.9,
};

/** How much a selector offers. More fills the last gaps of a budget better, and makes longer answers more slowly. */
export const QUOTAS = {
  /** In budgets for a tier, or in shares once source can take whatever is left. */
  budgets: 2,
  shares: 3,
  /** A small budget still needs many candidates, or none is small enough for the last gap. */
  leastSourceTokens: 48_000,
  /** Ranked source comes best first and in small pieces, so little more than the budget need be offered. */
  ranked: { budgets: 1.15, leastTokens: 12_000 },
  /** However large they are. `crowded` is for documents and other issues beside enough source. */
  leastObjects: { declared: 40, source: 20, crowded: 12, tests: 5, prose: 3 },
  /** A large file counts for no more, since only some of its parts will be worth their place. */
  tokensOfAFile: 2000,
};

/** From a piece's chance for each token, its density, to its relevance. */
export const INFERRED = {
  /** Relevance is the logarithm of density: the highest at `top`, and nothing at `none`. */
  density: { top: 1e-2, none: 1e-8 },
  /** What is not offered: a part of 500 tokens needs 1 in 1,000. At 5e-6 packs are 7% smaller, and lose 1 hunk of 100. */
  leastDensity: 2e-6,
  /**
   * What some part of the right test file is worth against the right code, since any shows how to write a test there, and what
   * the very part that changes is worth. More puts a test in more packs, and holds fewer hunks.
   */
  testWorth: { file: 0.015, part: 0.02 },
  /** The most that is offered on a poor match. */
  mostTokens: { strong: Infinity, fair: Infinity, weak: 3400, none: 1200 },
  /** The part of the budget that a document which the title names may take ahead of the code. */
  documentShare: 0.5,
  /** How many of the best files bring in their directories' contracts. */
  filesWithContracts: 5,
};

/** More or longer pointers hold more of the changed places, and take longer to follow. */
export const POINTERS = {
  most: 25,
  longest: 120,
  /** A file's imports often change, but a reader finds them without help. */
  headWorth: 0.3,
  /** So many parts of tests come after so many of code. */
  tests: 2,
  testsAfter: 10,
  mostInferred: { strong: Infinity, fair: Infinity, weak: 4, none: 0 },
};

/** From a ranking to the chance that two issues change one file. `eval --plan` judges these. */
export const PLAN = {
  /** How many ranked files count, and the least chance at which one does. More is slower. */
  files: 12,
  leastChance: 0.005,
  /** How many files the usual issue changes. */
  filesChanged: 2,
  /** The chance of a file that the issue itself declares. */
  declared: 0.9,
  /** From this overlap on, a clash is told of, and counts for more than priority. */
  likelyClash: 0.25,
};

export const RULES = {
  /** A rule this small is not worth cutting, and a larger one may always have this much. */
  leastTokens: 250,
  /** A rule stays whole while it is no more than this many times its even part of the share. */
  stretch: 1.3,
  /** Linked documents have this part of the share at least, and otherwise what the rules leave of it. */
  linkedShare: 0.25,
  /** What makes a section's grade. These add up to 1. */
  section: { words: 0.45, commands: 0.2, heading: 0.25, early: 0.1 },
};

/** The part of the budget that the seeds may take before their threads are cut, and the comments' least part of that. */
export const THREADS = { share: 1 / 3, leastComments: 0.25 };

/** What is held back from the entries for the briefing and the closing list, and the most of a small budget that this may be. */
export const RESERVE = { tokens: 400, share: 0.15 };
