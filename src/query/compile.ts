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

export function compile(snapshot: Reach, retrieval: Retrieval, costs?: Prices): Spending {
  return spendOn(snapshot, retrieval.task, select(snapshot, retrieval), costs);
}

export function spendOn(snapshot: Reach, task: Work, selection: Gathered, costs?: Prices): Spending {
  const options = { shares: snapshot.settings.shares, costs };
  const seeds = new Map([
    ...task.seeds.map(({ uri, id }) => [uri, id] as const),
    ...task.seedParts.map(({ uri, object }) => [uri, object.id] as const),
  ]);
  return spend(snapshot, selection, seeds, task.budget_tokens, supersedesAmong(snapshot, selection), options);
}

/** For each successor among the candidates, its predecessors among them. */
function supersedesAmong(snapshot: Reach, { candidates }: Gathered): Map<string, string[]> {
  const supersedes = new Map<string, string[]>();
  const successors = new Map<number, Set<string>>();
  for (const { uri, evidence } of candidates.values()) {
    for (const { edge, cause } of evidence) {
      if (edge !== 'supersedes') continue;
      const older = 'older' in cause ? cause.older : cause.kind === 'link' ? cause.from : undefined;
      if (!older) continue;
      // `relation` follows `supersedes` edges both ways, so check that `uri` is the successor here.
      if (!successors.has(older.id))
        successors.set(older.id, new Set(successorsOf(snapshot, older.id).map((id) => snapshot.object(id).uri)));
      if (successors.get(older.id)!.has(uri)) appendTo(supersedes, uri, older.uri);
    }
  }
  return supersedes;
}
