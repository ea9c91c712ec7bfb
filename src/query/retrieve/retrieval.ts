// What the first stage hands to the later ones. It is plain data, so that it can be digested (see `reach/digest.ts`).
import type { Notice } from '../../model/evidence.js';
import type { CommitRecord } from '../../model/records.js';
import type { Collection } from '../../model/snapshot.js';
import type { Mention } from '../intent/locate.js';
import type { Scope, Work } from '../task.js';
import type { Searched } from './bm25.js';
import type { QueryTerm } from './terms.js';

export interface Retrieval {
  task: Work;
  /** Null without an intent. */
  matched: Matched | null;
  scoped: Scoped;
}

export interface Weighted {
  id: number;
  weight: number;
}

export interface Matched {
  title: string;
  /** Heaviest first. */
  terms: QueryTerm[];
  mentions: Map<number, Mention>;
  /** What the intent names that the repository does not have. */
  missing: Notice[];
  searched: Record<Collection, Searched>;
  /** How many files of code, tests and data there are, coarsely. */
  sources: number;
  /** Each list is best first, and weighted against its very best. */
  byWords: Record<'code' | 'data' | 'test', Weighted[]>;
  bySimilarCommits: Record<'code' | 'test', Weighted[]>;
  /** The prose that is named or matches well enough, by id. Each weight is a grade from 0 to 1. */
  prose: Weighted[];
}

export interface Scoped {
  /** Narrowest first. `floor` is the fraction of full relevance that a file gets when it matches no term. */
  scopes: (Scope & { floor: number })[];
  /** Enough of their objects to fill any quota, by a coarse grade. `within` are positions in `scopes`. */
  best: { id: number; grade: number; within: number[] }[];
  /** By tier, how many objects they hold. */
  sizes: number[];
  empty: Notice[];
}

/** A commit whose message resembles the intent. */
export interface SimilarCommit {
  key: number;
  /** Its score against the best one's. */
  similarity: number;
  /** How many newer commits have the same score. */
  ties: number;
}

/** The similar commits that changed a file. */
export interface ChangedBySimilar {
  commits: SimilarCommit[];
  /** The most that one of them lends it, and that one's key. */
  largest: number;
  from: number;
}

/** What else the first stage knows. It tells this only when asked, since most of it concerns files that play no part. */
export interface FollowUps {
  /** For each file. `within` are positions among the scopes, and `cosines` say how often it changed with each of `others`. */
  files(asked: {
    ids: number[];
    others: number[];
  }): { similar: ChangedBySimilar | undefined; within: number[]; cosines: number[] }[];
  /** The few of a collection that changed most with some files. A busy file has changed with half of the repository. */
  changedWith(asked: { files: Weighted[]; collection: Collection }): { ids: number[] };
  /** `terms` are the spellings of those that its message holds, heaviest first. */
  commit(key: number): (CommitRecord & { terms: string[] }) | undefined;
}

export interface FirstStage {
  retrieval: Retrieval;
  /** Null without an intent. */
  followUps: FollowUps | null;
}
