// A tracker's rules for what is ready, as its adapter states them. `lookup/readiness.ts` applies them.

/** What a reference makes its issue wait for. Without one, `depends_on` waits while its target is unfinished. */
export type WaitRule =
  /** An issue that is done. So a target that is unknown, ambiguous or no issue blocks. */
  | 'done'
  /** Every child of the target, whatever the target's own status. */
  | 'all_children'
  /** The same, but only until one of them is closed. */
  | 'any_child'
  /** Whatever blocks the target, and the time until which the target is deferred. */
  | 'with_parent';

/** A reference as seen from the object that it may hold back. */
export interface Wait {
  rule: WaitRule | null;
  target: number | null;
  /** As written. */
  text: string;
}

/**
 * What an object says of itself, stored among its areas:
 * - `held`: it is open, but not to be taken. The pattern says why.
 * - `deferred`: the same until a time, which the pattern gives in ISO form.
 * - `unfinished`: it is no open work, but is not done either, so it blocks.
 */
export type WaitRole = 'held' | 'deferred' | 'unfinished';
