// Grades every object that has anything to do with the intent. Words come first; each further signal adds to them.
import { FLAG, type Snapshot } from '../../model/snapshot.js';
import { TIER_RANK } from '../../model/vocabulary.js';
import { Shortlist } from '../shortlist.js';
import type { Intent, Task } from '../task.js';
import { scoreWords } from './bm25.js';
import { type Board, boardOf } from './board.js';
import type { Evidence, Signal } from './evidence.js';
import { changedLately, changedTogether, similarCommits } from './history.js';
import { mentions } from './mentions.js';
import { testsOf } from './pairing.js';
import { type IntentTerm, notedSpellings, quoted, termsOf } from './terms.js';
import { WEIGHTS } from './weights.js';

/** Good until the next ranking on the same snapshot. */
export interface Ranking {
  terms: IntentTerm[];
  /** By object id, from 0 to 1. */
  grades: Float32Array;
  /** The graded objects of the source tier, and of the others, in no order. The seeds are in neither. */
  sources: Uint32Array;
  prose: Uint32Array;
  evidenceFor(id: number): Evidence[];
}

/** How many of the best files lend weight to their tests and to what changes with them. */
const LEADERS = 5;

/** Evidence under this part of an object's score is not worth a line in the answer. */
const WORTH_SAYING = 0.15;

export function rank(snapshot: Snapshot, task: Task, intent: Intent): Ranking {
  const { tier, flags } = snapshot.catalog;
  const terms = termsOf(snapshot, intent);
  const board = boardOf(snapshot).clear();
  const { scores } = board;
  const mentioned = mentions(snapshot, intent);
  const signals: Signal[] = [mentioned];
  const add = ({ strengths }: Signal, isWanted: (id: number) => boolean) => {
    for (const [id, strength] of strengths) if (strength > 0 && isWanted(id)) board.add(id, strength);
  };
  const apply = (signal: Signal, isWanted = (_: number) => true) => {
    signals.push(signal);
    add(signal, isWanted);
  };
  // A seed matches its own words best of all, and would make everything else look weak.
  const withoutSeeds = (ids: Uint32Array) => ids.filter((id) => !task.seeds.some((seed) => seed.id === id));

  scoreWords(snapshot, terms, 'prose', board);
  board.normalise(withoutSeeds(board.scored()));
  add(mentioned, (id) => tier[id] !== TIER_RANK.source);
  const prose = withoutSeeds(board.scored());
  board.normalise(prose);

  const firstSource = board.count;
  scoreWords(snapshot, terms, 'source', board);
  board.normalise(board.scored(firstSource));
  add(mentioned, (id) => tier[id] === TIER_RANK.source);
  apply(similarCommits(snapshot, terms));
  // Being changed a lot makes a match likelier, but is no match.
  apply(changedLately(snapshot), (id) => scores[id]! > 0);
  const leaders = leadersOf(snapshot, board, board.scored(firstSource));
  apply(changedTogether(snapshot, leaders, scores));
  apply(testsOf(snapshot, leaders, scores));

  const priorOf = (id: number) =>
    flags[id]! & FLAG.implementation || mentioned.strengths.has(id)
      ? 1
      : flags[id]! & FLAG.test
        ? WEIGHTS.test
        : WEIGHTS.data;
  const sources = withoutSeeds(board.scored(firstSource));
  for (const id of sources) scores[id]! *= priorOf(id);
  const scale = board.normalise(sources);
  for (const { id } of task.seeds) scores[id] = Math.min(scores[id]!, 1);

  const evidenceFor = (id: number): Evidence[] => {
    const total = tier[id] === TIER_RANK.source ? (scores[id]! * scale) / priorOf(id) : scores[id]!;
    const evidence: Evidence[] = [];
    let byWords = total;
    let strongest: Signal | undefined;
    for (const signal of signals) {
      const strength = signal.strengths.get(id) ?? 0;
      if (strength <= 0) continue;
      byWords -= strength;
      if (strength >= WORTH_SAYING * total || signal === mentioned) evidence.push({ ...signal.explain(id), strength });
      if (strength > (strongest?.strengths.get(id) ?? 0)) strongest = signal;
    }
    if (board.noted[id] !== 0) {
      const reason = `It matches ${quoted(notedSpellings(board.noted[id]!, terms))}.`;
      evidence.push({
        selector: 'intent_match',
        reason,
        via: null,
        edge: null,
        strength: Math.max(byWords, WORTH_SAYING * total),
      });
    }
    return evidence.length > 0 ? evidence : [{ ...strongest!.explain(id), strength: total }];
  };
  return { terms, grades: scores, sources, prose, evidenceFor };
}

function leadersOf({ catalog }: Snapshot, { scores }: Board, ids: Uint32Array): number[] {
  const shortlist = new Shortlist({ objects: LEADERS, tokens: 0, heaviest: 0 }, catalog);
  for (let at = 0; at < ids.length; at++)
    if (catalog.flags[ids[at]!]! & FLAG.implementation) shortlist.offer(ids[at]!, scores[ids[at]!]!);
  return shortlist.ranked();
}
