import type { Standing } from '../model/answer.js';
import type { Decision, Evidence, Found, Gathered, Prices, Verdict } from '../model/evidence.js';
import { withoutPart } from '../model/identifier.js';
import { overlap } from '../model/ranges.js';
import type { Snapshot } from '../model/snapshot.js';
import { begin, compile, spendOn } from './compile.js';
import { whyLeftOut } from './lookup/absence.js';
import { findObject, nearestName, pathIn, requirePiece } from './lookup/find.js';
import { isGenerated } from './lookup/generated.js';
import { overrideOf } from './lookup/override.js';
import { select } from './select/select.js';
import type { Task } from './task.js';

/** The search for a sufficient budget gives up here, since each try costs in proportion. */
const LARGEST_BUDGET = 2_000_000;

export function explain(snapshot: Snapshot, task: Task, id: string, costs?: Prices): Verdict {
  const object = findObject(snapshot, id);
  if (!object) return { id, uri: null, ...whyAbsent(snapshot, id), selected_at_budget: null, parts: [] };

  const { uri, lines } = requirePiece(snapshot, id);
  const isMeant = ({ candidate }: Decision) =>
    withoutPart(candidate.uri) === object.uri && (!lines || !candidate.lines || overlap(candidate.lines, lines));
  const isSelectedAt = (budget: number) =>
    compile(...begin(snapshot, { ...task, budget_tokens: budget }), costs).decisions.some(
      (one) => isMeant(one) && !one.exclusion,
    );
  const [reach, retrieval] = begin(snapshot, task);
  const selection = select(reach, retrieval);
  const meant = spendOn(reach, task, selection, costs).decisions.filter(isMeant);
  const decisions = [...meant.filter(({ exclusion }) => !exclusion), ...meant.filter(({ exclusion }) => exclusion)];
  const [decision] = decisions;
  const budgetThatSelects = () => {
    if (decision && !decision.exclusion) return task.budget_tokens;
    return !decision || decision.exclusion?.reason === 'budget'
      ? sufficientBudget(task.budget_tokens, isSelectedAt)
      : null;
  };
  const candidate = decision && selection.candidates.get(decision.candidate.uri)!;
  return {
    id,
    uri,
    standing: decision ? standingOf(decision) : 'not_reached',
    finding: candidate
      ? { kind: 'decided', decision, evidence: candidate.evidence, route: routeTo(candidate, selection) }
      : {
          kind: 'not_reached',
          isGenerated: isGenerated(snapshot, object.id),
          replacedBy: overrideOf(snapshot, object),
        },
    selected_at_budget: budgetThatSelects(),
    parts: decisions
      .filter(({ candidate }) => candidate.lines)
      .map((part) => ({ uri: part.candidate.uri, standing: standingOf(part) })),
  };
}

function standingOf({ exclusion }: Decision): Standing {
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

/** From the seed to the candidate, along the strongest evidence. */
function routeTo(last: Found, { candidates }: Gathered): { uri: string; evidence: Evidence }[] {
  const wholes = new Map(
    [...candidates.values()].reverse().map((candidate) => [withoutPart(candidate.uri), candidate]),
  );
  const route: { uri: string; evidence: Evidence }[] = [];
  const visited = new Set<string | null>();
  for (let candidate: Found | undefined = last; candidate; ) {
    visited.add(withoutPart(candidate.uri));
    const evidence: Evidence | undefined = candidate.evidence.find(({ via }) => !visited.has(via));
    if (!evidence) break;
    route.push({ uri: candidate.uri, evidence });
    candidate = wholes.get(evidence.via ?? '');
  }
  return route.reverse();
}
