// Reads an indexed text, or some of its lines.
import { UsageError } from '../model/errors.js';
import type { Excerpt } from '../model/lookups.js';
import type { Snapshot } from '../model/snapshot.js';
import { findObject, requirePiece } from './find.js';

export function excerptOf(snapshot: Snapshot, typed: string): Excerpt {
  const [, path] = /^([^:#]+)[:#]/.exec(typed) ?? [];
  if (path !== undefined && !findObject(snapshot, typed) && snapshot.paths.at(path).length > 0)
    throw new UsageError(`"${typed}" is no range of lines. Write ${path}:10-40 or ${path}#L10-L40.`);
  const piece = requirePiece(snapshot, typed);
  const { uri, object, lines } = piece;
  return {
    uri,
    path: object.path,
    ...(lines && { lines: [...lines] }),
    total_lines: snapshot.catalog.lines[object.id]!,
    text: snapshot.text(piece).toString(),
  };
}
