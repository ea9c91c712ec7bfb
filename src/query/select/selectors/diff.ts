// The parts that a change touches.
import { estimateTokens } from '../../../model/answer.js';
import type { ChangedFile } from '../../../model/change.js';
import { rounded } from '../../../model/order.js';
import { overlap } from '../../../model/ranges.js';
import { collectionOf, FLAG, type IndexedObject, type Piece } from '../../../model/snapshot.js';
import { RELEVANCE, TIER_RANK } from '../../../model/vocabulary.js';
import { piecesOf } from '../../lookup/users.js';
import type { Reach } from '../../reach/reach.js';
import { type Collector, declaredBy } from '../collector.js';
import { allowance } from '../quota.js';

/** Of the full relevance: a reviewer reads the code first. What a program wrote waits for the code around the change. */
const WORTH = { code: 1, test: 0.95, prose: 0.9, data: 0.9, generated: 0.1 };

/** Each further part of a file loses this much, so that a short budget shows something of every file. */
const STEP = 0.002;
const MAX_STEPS = 20;

export function selectDiff(collector: Collector): void {
  const { reach, task } = collector;
  const { change } = task;
  if (!change) return;
  const { catalog } = reach;
  const worthOf = ({ id }: IndexedObject) =>
    WORTH[catalog.flags[id]! & FLAG.generated ? 'generated' : collectionOf(catalog, id)];
  const shown = change.files
    .flatMap((file) => objectsOf(reach, file).map((object) => ({ file, object })))
    .sort((left, right) => worthOf(right.object) - worthOf(left.object));

  let room = allowance(collector, TIER_RANK.source);
  let left = 0;
  for (const { file, object } of shown) {
    const { state, lines, renamedFrom } = file;
    const all = task.declared_only ? [reach.whole(object.id)] : piecesOf(reach, object.id);
    const touched = all.filter(
      (piece) => !piece.lines || state === 'added' || lines.some((one) => overlap(one, piece.lines!)),
    );
    // A file that was only renamed is shown by its start.
    const apart = touched.length > 0 ? touched : all.slice(0, 1);
    // Other selectors offer the index's own parts, which would be paid for again beside joined ones.
    const pieces = collector.ranking || task.scopes.length > 0 ? apart : joined(reach, apart, task.budget_tokens);
    const cause = { kind: 'changed', base: change.base, isNew: state === 'added', lines, renamedFrom } as const;
    // A changed document is part of the work, and must not wait for what the code leaves.
    const tier = catalog.tier[object.id]! > TIER_RANK.decision ? TIER_RANK.task : undefined;
    for (const [place, piece] of pieces.entries()) {
      if (room <= 0 && place > 0) left++;
      else {
        const weight = RELEVANCE.changed * worthOf(object) - STEP * Math.min(place, MAX_STEPS);
        collector.offerPiece(piece, [declaredBy('diff', rounded(weight), cause)], tier);
        room -= estimateTokens(piece.bytes);
      }
    }
    collector.worksOn.push({ object, isDeclared: true });
    collector.starts.push({ object, pieces, lines: state === 'added' || lines.length === 0 ? undefined : lines });
  }
  collector.capped('diff', TIER_RANK.source, left);

  const isShown = new Set(shown.map(({ file }) => file));
  for (const isDeleted of [true, false]) {
    const files = change.files.filter((file) => !isShown.has(file) && (file.state === 'deleted') === isDeleted);
    if (files.length > 0)
      collector.notices.push({ code: 'change_not_shown', isDeleted, paths: files.map(({ path }) => path) });
  }
}

/** Each entry pays for a heading, so adjacent parts become one, up to a tenth of the budget. */
function joined(reach: Reach, parts: Piece[], budget: number): Piece[] {
  const runs: Piece[] = [];
  for (const part of parts) {
    const last = runs.at(-1);
    if (last && last.offset + last.bytes === part.offset && estimateTokens(last.bytes + part.bytes) <= budget / 10)
      runs[runs.length - 1] = reach.range(part.object.id, [last.lines![0], part.lines![1]])!;
    else runs.push(part);
  }
  return runs;
}

/** None for a file of many objects, such as a tracker's export, since the lines of each are not the file's. */
function objectsOf(reach: Reach, { path, state }: ChangedFile): IndexedObject[] {
  const ids = state === 'deleted' ? [] : reach.ask('objectsAt', path).ids;
  return ids.every((id) => reach.object(id).hash === reach.object(ids[0]!).hash)
    ? ids.map((id) => reach.object(id))
    : [];
}
