// Runs the stages of a request: `begin` the first, and `compile` the later ones, which select and then spend.
import { appendTo } from '../model/collections.js';
import type { Gathered, Prices, Spending } from '../model/evidence.js';
import type { Snapshot } from '../model/snapshot.js';
import { type Reach, RecordingReach } from './reach/reach.js';
import type { Retrieval } from './retrieve/retrieval.js';
import { retrieve } from './retrieve/retrieve.js';
import { select } from './select/select.js';
import { successorsOf } from './select/selectors/successors.js';
import { spend } from './spend/spend.js';
import type { Task, Work } from './task.js';

/** Runs the first stage, and gives all that the later ones may read. */
export function begin(snapshot: Snapshot, task: Task): [Reach, Retrieval] {
  const { retrieval, followUps } = retrieve(snapshot, task);
  return [new RecordingReach(snapshot, followUps), retrieval];
}

export function compile(reach: Reach, retrieval: Retrieval, costs?: Prices): Spending {
  return spendOn(reach, retrieval.task, select(reach, retrieval), costs);
}

export function spendOn(reach: Reach, task: Work, selection: Gathered, costs?: Prices): Spending {
  const options = { shares: reach.settings.shares, costs };
  const seeds = new Map([
    ...task.seeds.map(({ uri, id }) => [uri, id] as const),
    ...task.seedParts.map(({ uri, object }) => [uri, object.id] as const),
  ]);
  return spend(reach, selection, seeds, task.budget_tokens, supersedesAmong(reach, selection), options);
}

/** For each successor among the candidates, its predecessors among them. */
function supersedesAmong(reach: Reach, { candidates }: Gathered): Map<string, string[]> {
  const supersedes = new Map<string, string[]>();
  const successors = new Map<number, Set<string>>();
  for (const { uri, evidence } of candidates.values()) {
    for (const { edge, cause } of evidence) {
      if (edge !== 'supersedes') continue;
      const older = 'older' in cause ? cause.older : cause.kind === 'link' ? cause.from : undefined;
      if (!older) continue;
      // `relation` follows `supersedes` edges both ways, so check that `uri` is the successor here.
      if (!successors.has(older.id))
        successors.set(older.id, new Set(successorsOf(reach, older.id).map((id) => reach.object(id).uri)));
      if (successors.get(older.id)!.has(uri)) appendTo(supersedes, uri, older.uri);
    }
  }
  return supersedes;
}
