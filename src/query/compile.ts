import type { Answer, Costs, Selection } from '../model/answer.js';
import { appendTo } from '../model/order.js';
import type { Snapshot } from '../model/snapshot.js';
import { select } from './select.js';
import { successorsOf } from './selectors/successors.js';
import { spend } from './spend.js';
import type { Task } from './task.js';

export function compile(snapshot: Snapshot, task: Task, costs?: Costs): Answer {
  return answerTo(snapshot, task, select(snapshot, task), costs);
}

export function answerTo(snapshot: Snapshot, task: Task, selection: Selection, costs?: Costs): Answer {
  const options = { shares: snapshot.settings.shares, costs };
  return spend(snapshot, selection, task.seeds, task.budget_tokens, supersedesAmong(snapshot, selection), options);
}

/** For each successor among the candidates, its predecessors among them. */
export function supersedesAmong(snapshot: Snapshot, { candidates }: Selection): Map<string, string[]> {
  const supersedes = new Map<string, string[]>();
  for (const { uri, lines } of candidates.values()) {
    const id = lines ? undefined : snapshot.piece(uri)?.object.id;
    for (const successor of id === undefined ? [] : successorsOf(snapshot, id))
      appendTo(supersedes, snapshot.object(successor).uri, uri);
  }
  return supersedes;
}
