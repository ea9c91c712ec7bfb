// All that the later stages may ask of the index, beyond the objects that they have in hand.
import { identityOf } from '../../model/identifier.js';
import type { AreaRole, Snapshot } from '../../model/snapshot.js';
import { COUNT_BITS } from '../../text/terms.js';
import { neighboursOf, newerVersionsOf, successorsOf } from '../lookup/graph.js';
import { importsOf } from '../lookup/imports.js';
import { overrideOf } from '../lookup/override.js';
import { blockersOf } from '../lookup/readiness.js';
import { requiredReadingOf } from '../lookup/required-reading.js';
import { testCommandOf } from '../lookup/test-command.js';

/** A name that more files share is a convention, such as `index` or `main`, and points at none of them. */
const FEW = 20;

const holdersIn = (postings: Uint32Array) => Array.from(postings, (posting) => posting >>> COUNT_BITS);
const NOBODY: { ids: number[] } = { ids: [] };

/** Each takes one number or text, and its reply depends on nothing but that and the index. */
export const QUESTIONS = {
  neighbours: neighboursOf,
  successors: (snapshot: Snapshot, id: number) => ({ ids: successorsOf(snapshot, id) }),
  newerVersions: (snapshot: Snapshot, id: number) => ({ ids: newerVersionsOf(snapshot, id) }),
  blockers: blockersOf,
  pointedLines: (snapshot: Snapshot, id: number) => snapshot.pointedLines(id),
  unresolved: (snapshot: Snapshot, id: number) => snapshot.unresolved(id),
  imports: (snapshot: Snapshot, id: number) => ({ ids: importsOf(snapshot, id) }),
  requiredReading: (snapshot: Snapshot, id: number) => ({ ids: requiredReadingOf(snapshot, id) }),
  override: (snapshot: Snapshot, id: number) => overrideOf(snapshot, snapshot.object(id)),

  /** In no order. */
  holders: (snapshot: Snapshot, term: number) => ({ ids: holdersIn(snapshot.postings(term)) }),
  /** The same, or none if they are many. Then no edit to one of them changes the reply. */
  fewHolders(snapshot: Snapshot, term: number) {
    const postings = snapshot.postings(term);
    return postings.length === 0 || postings.length > FEW ? NOBODY : { ids: holdersIn(postings) };
  },

  objectsAt: (snapshot: Snapshot, path: string) => ({ ids: [...snapshot.paths.at(path)] }),
  /** The flags of a file's first object. */
  flagsAt: (snapshot: Snapshot, path: string) => snapshot.catalog.flags[snapshot.paths.at(path)[0] ?? -1] ?? 0,
  testCommand: testCommandOf,
  issueNamed(snapshot: Snapshot, name: string) {
    const [issue] = snapshot.namesMatching({ name, kinds: ['issue'], strict: true, literal: true });
    return issue && identityOf(issue.uri);
  },
  areas: (snapshot: Snapshot, role: AreaRole) => snapshot.areas(role),
  unreadable: (snapshot: Snapshot, _: '') => snapshot.unreadable(),
};
