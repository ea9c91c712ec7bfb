import type { Found } from '../../model/evidence.js';
import type { Lines } from '../../model/identifier.js';
import { without } from '../../model/ranges.js';
import type { Objects } from '../../model/snapshot.js';
import { tierOfKind } from '../../model/vocabulary.js';
import { lengthOf } from '../lookup/find.js';
import type { Work } from '../task.js';

/** Marks what the reader has. A part or a source file of which it has only some lines is cut there. */
export function markHad(reach: Objects, task: Work, candidates: Map<string, Found>): Map<string, Found> {
  if (task.had.lines.size === 0) return candidates;
  const marked = new Map<string, Found>();
  for (const found of candidates.values()) {
    const known = task.had.lines.get(found.piece!.object.id);
    const { covered, rest } = known ? cutAt(reach, found, known, !task.declared_only) : { covered: [], rest: [found] };
    for (const one of [...covered.map((had) => ({ ...had, already_had: true })), ...rest])
      if ((marked.get(one.uri)?.relevance ?? -1) < one.relevance) marked.set(one.uri, one);
  }
  return marked;
}

/** Divides a candidate into what some lines cover and the rest. A rest that is only blank lines is none. */
export function cutAt(reach: Objects, found: Found, taken: Lines[], mayCut: boolean) {
  const { object } = found.piece!;
  const all: Lines = found.lines ?? [1, lengthOf(reach, object)];
  const isBlank = (lines: Lines) => !/\S/.test(reach.text(reach.range(object.id, lines)!).toString());
  const uncovered = without(all, taken);
  const covered = without(all, uncovered);
  const untouched = { covered: [], rest: [found] };
  if (uncovered.length > 0 && covered.length === 0) return untouched;
  const rest = uncovered.filter((lines) => !isBlank(lines));
  if (rest.length === 0) return { covered: [found], rest: [] };
  // A whole rule or issue stays whole, since what supersedes it knows it only by its identifier.
  if (!mayCut || (!found.lines && tierOfKind(found.kind) !== 'source')) return untouched;
  const facts = { ...found.facts, whole_hash: object.hash };
  const cut = (lines: Lines): Found => {
    const piece = reach.range(object.id, lines)!;
    return { ...found, uri: piece.uri, lines, facts, piece };
  };
  return { covered: covered.map(cut), rest: rest.map(cut) };
}
