// What a request's `have` names.
import { appendTo } from '../model/collections.js';
import type { Lines } from '../model/identifier.js';
import { joinPath } from '../model/paths.js';
import { without } from '../model/ranges.js';
import type { Piece, Snapshot } from '../model/snapshot.js';
import { findPiece, pathIn } from './find.js';

export interface Had {
  /** By object id. */
  lines: Map<number, Lines[]>;
  /** These are no error, since a reader may have a file that has been removed since. */
  unknown: string[];
}

const ALL: Lines = [1, Number.MAX_SAFE_INTEGER];

export function hadOf(snapshot: Snapshot, have: string[]): Had {
  const had: Had = { lines: new Map(), unknown: [] };
  for (const typed of new Set(have)) {
    const path = joinPath('', typed.trim()) ?? typed;
    // Whoever has a file has every object in it.
    const inFile = snapshot.paths.at(path);
    const piece = inFile.length > 0 ? undefined : findPiece(snapshot, typed);
    const ids = piece ? [piece.object.id] : snapshot.paths.under([path]).get(path)!;
    for (const id of ids) appendTo(had.lines, id, piece?.lines ?? ALL);
    if (ids.length === 0 && snapshot.leftOut(pathIn(typed)) === undefined) had.unknown.push(typed);
  }
  return had;
}

export function hasAll(had: Had, { object, lines = ALL }: Piece): boolean {
  const known = had.lines.get(object.id);
  return known !== undefined && without(lines, known).length === 0;
}
