// Where one object stands under a request, and what budget would select it.
import { whyLeftOut } from '../lookup/absence.js';
import { overrideOf } from '../lookup/contracts.js';
import { findObject, isGenerated, nearestName, pathIn, requirePiece } from '../lookup/find.js';
import type { Standing } from '../model/answer.js';
import { type Entry, type Evidence, evidenceOf, type Verdict } from '../model/evidence.js';
import { overlap } from '../model/ranges.js';
import type { Snapshot } from '../model/snapshot.js';

/** The search for a sufficient budget gives up here, since each try costs in proportion. */
const LARGEST_BUDGET = 2_000_000;

/** `decideAt` compiles the request at a budget, and gives its entries in spending order. */
export function explain(
  snapshot: Snapshot,
  id: string,
  budget: number,
  decideAt: (budget: number) => Entry[],
): Verdict {
  const object = findObject(snapshot, id);
  if (!object) return { id, uri: null, ...whyAbsent(snapshot, id), selected_at_budget: null, parts: [] };

  const { uri, lines } = requirePiece(snapshot, id);
  const isMeant = ({ piece }: Entry) =>
    piece.object.id === object.id && (!lines || !piece.lines || overlap(piece.lines, lines));
  const isSelectedAt = (other: number) => decideAt(other).some((one) => isMeant(one) && !one.exclusion);
  const all = decideAt(budget);
  const meant = all.filter(isMeant).sort((left, right) => Number(!right.exclusion) - Number(!left.exclusion));
  const [entry] = meant;
  const budgetThatSelects = () => {
    if (entry && !entry.exclusion) return budget;
    return !entry || entry.exclusion?.reason === 'budget' ? sufficientBudget(budget, isSelectedAt) : null;
  };
  return {
    id,
    uri,
    standing: entry ? standingOf(entry) : 'not_reached',
    finding: entry
      ? { kind: 'decided', entry, route: routeTo(entry, all) }
      : {
          kind: 'not_reached',
          isGenerated: isGenerated(snapshot, object.id),
          replacedBy: overrideOf(snapshot, object.id),
        },
    selected_at_budget: budgetThatSelects(),
    parts: meant
      .filter(({ piece }) => piece.lines)
      .map((part) => ({ uri: part.piece.uri, standing: standingOf(part) })),
  };
}

function standingOf({ exclusion }: Entry): Standing {
  if (!exclusion) return 'selected';
  return exclusion.reason === 'duplicate' || exclusion.reason === 'superseded' ? 'deduplicated' : 'excluded';
}

function whyAbsent(snapshot: Snapshot, id: string): Pick<Verdict, 'standing' | 'finding'> {
  const path = pathIn(id);
  const why = whyLeftOut(snapshot, path);
  if (snapshot.paths.under([path]).get(path)!.length > 0)
    return { standing: 'unknown', finding: { kind: 'several_files' } };
  if (why !== undefined) return { standing: 'not_indexed', finding: { kind: 'left_out', why } };
  return { standing: 'unknown', finding: { kind: 'unknown', nearest: nearestName(snapshot, id) } };
}

/**
 * Doubles the budget until it is enough, then bisects. First fit is not monotonic, so the result may not be the
 * minimum.
 */
function sufficientBudget(insufficient: number, isEnough: (budget: number) => boolean): number | null {
  let low = insufficient;
  let high = Math.max(low * 2, 1000);
  for (; !isEnough(high); high *= 2) {
    if (high > LARGEST_BUDGET) return null;
    low = high;
  }
  while (high - low > Math.max(1, high / 100)) {
    const middle = Math.floor((low + high) / 2);
    if (isEnough(middle)) high = middle;
    else low = middle;
  }
  return high;
}

/** From the seed to the entry, along the strongest evidence. */
function routeTo(last: Entry, all: Entry[]): { uri: string; evidence: Evidence }[] {
  const bestByObject = new Map(all.toReversed().map((entry) => [entry.piece.object.uri, entry]));
  const route: { uri: string; evidence: Evidence }[] = [];
  const visited = new Set<string | null>();
  for (let entry: Entry | undefined = last; entry; ) {
    visited.add(entry.piece.object.uri);
    const evidence: Evidence | undefined = evidenceOf(entry).find(({ via }) => !visited.has(via));
    if (!evidence) break;
    route.push({ uri: entry.piece.uri, evidence });
    entry = bestByObject.get(evidence.via ?? '');
  }
  return route.reverse();
}
