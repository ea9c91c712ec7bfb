import type { Decision, SharedCost, Spending } from '../../model/evidence.js';
import type { Piece } from '../../model/snapshot.js';

/** A candidate while `spend` decides about it. Its `candidate` is replaced, never changed, since it is the caller's. */
export interface Entry extends Decision {
  /** Undefined when the candidate is no object of the index. */
  piece: Piece | undefined;
  isSeed: boolean;
  /** `cost` is this, and whatever of `shared` was still unpaid at its turn. */
  ownCost: number;
  shared: SharedCost[];
}

/** What the steps of `spend` report, besides their decisions. */
export type Findings = Pick<Spending, 'merges' | 'conflicts' | 'notices'>;

/** By identifier, in the request's order, the id of each seed's object, if the index has it. */
export type Seeds = ReadonlyMap<string, number | undefined>;
