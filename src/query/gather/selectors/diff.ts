// The parts that a change touches.

import { piecesOf } from '../../../lookup/find.js';
import type { ChangedFile } from '../../../model/change.js';
import { overlap } from '../../../model/ranges.js';
import { collectionOf, FLAG, type IndexedObject, type Snapshot } from '../../../model/snapshot.js';
import { RELEVANCE, TIER_RANK } from '../../../model/vocabulary.js';
import { quotaOfTokens, Usage } from '../../search/shortlist.js';
import { type Candidates, declaredBy } from '../candidates.js';

/** Of the full relevance: a reviewer reads the code first. What a program wrote waits for the code around the change. */
const WORTH = { code: 1, test: 0.95, prose: 0.9, data: 0.9, generated: 0.1 };

/** Each further part of a file loses this much, so that a short budget shows something of every file. */
const STEP = 0.002;
const MAX_STEPS = 20;

export function selectDiff(candidates: Candidates): void {
  const { snapshot, policy } = candidates;
  const { change } = policy;
  if (!change) return;
  const { catalog } = snapshot;
  const worthOf = ({ id }: IndexedObject) =>
    WORTH[catalog.flags[id]! & FLAG.generated ? 'generated' : collectionOf(catalog, id)];
  const shown = change.files
    .flatMap((file) => objectsOf(snapshot, file).map((object) => ({ file, object })))
    .sort((left, right) => worthOf(right.object) - worthOf(left.object));

  const usage = new Usage(quotaOfTokens(candidates.tokensFor(TIER_RANK.source)));
  for (const { file, object } of shown) {
    const { state, lines, renamedFrom } = file;
    const all = policy.declaredOnly ? [snapshot.whole(object.id)] : piecesOf(snapshot, object.id);
    const touched = all.filter(
      (piece) => !piece.lines || state === 'added' || lines.some((one) => overlap(one, piece.lines!)),
    );
    // A file that was only renamed is shown by its start.
    const pieces = touched.length > 0 ? touched : all.slice(0, 1);
    const cause = { kind: 'changed', base: change.base, isNew: state === 'added', lines, renamedFrom } as const;
    // A changed document is part of the work, and must not wait for what the code leaves.
    const tier = catalog.tier[object.id]! > TIER_RANK.decision ? TIER_RANK.task : undefined;
    for (const [place, piece] of pieces.entries()) {
      const weight = RELEVANCE.changed * worthOf(object) - STEP * Math.min(place, MAX_STEPS);
      if (usage.take(piece.bytes, place === 0))
        candidates.offer(piece, declaredBy('diff', weight, cause), 'reached', tier);
    }
    candidates.worksOn.push({ object, isDeclared: true });
    candidates.starts.push({ object, pieces, lines: state === 'added' || lines.length === 0 ? undefined : lines });
  }
  candidates.capped('diff', TIER_RANK.source, usage.refused);

  const isShown = new Set(shown.map(({ file }) => file));
  for (const isDeleted of [true, false]) {
    const files = change.files.filter((file) => !isShown.has(file) && (file.state === 'deleted') === isDeleted);
    if (files.length > 0)
      candidates.notices.push({ code: 'change_not_shown', isDeleted, paths: files.map(({ path }) => path) });
  }
}

/** None for a file of many objects, such as a tracker's export, since the lines of each are not the file's. */
function objectsOf(snapshot: Snapshot, { path, state }: ChangedFile): IndexedObject[] {
  const ids = state === 'deleted' ? [] : [...snapshot.paths.at(path)];
  return ids.every((id) => snapshot.object(id).hash === snapshot.object(ids[0]!).hash)
    ? ids.map((id) => snapshot.object(id))
    : [];
}
