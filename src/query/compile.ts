// The path of a request: search ▸ rank ▸ gather ▸ spend. docs/architecture.md tells it in words.
import type { Prices, Spending } from '../model/evidence.js';
import type { Snapshot, WholeIndex } from '../model/snapshot.js';
import { gather } from './gather/gather.js';
import { pointersOf } from './pointers.js';
import type { Policy } from './policy.js';
import { Ranking } from './rank/rank.js';
import { Search } from './search/search.js';
import { spend } from './spend/spend.js';

/** Null without an intent. It is valid until the next search. */
export function search(index: WholeIndex, policy: Policy): Search | null {
  return policy.intent && new Search(index, policy, policy.intent);
}

/** Null without an intent. It is valid for as long as its search. */
export function rank(index: WholeIndex, policy: Policy, found = search(index, policy)): Ranking | null {
  return found && new Ranking(found, policy);
}

export function compile(snapshot: Snapshot, policy: Policy, ranking: Ranking | null, prices: Prices): Spending {
  // Beside inferred code, which could take all that is left, a document that the seed points to must not wait either.
  const exemptKinds = policy.declaredOnly ? ['rule', 'adr'] : ['rule', 'adr', 'document'];
  const terms = { limit: policy.budget, shares: policy.shares, exemptKinds, prices };
  const spending = spend(gather(snapshot, policy, ranking), terms);
  if (spending.leads || policy.isBrief)
    spending.pointers = pointersOf(snapshot, spending.entries, ranking?.search.terms ?? [], spending.leads?.match);
  return spending;
}
