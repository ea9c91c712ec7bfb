// Reads an indexed text, some of its lines, or a definition.
import { UsageError } from '../model/errors.js';
import type { Excerpt } from '../model/lookups.js';
import type { Piece, Snapshot } from '../model/snapshot.js';
import { findObject, findPiece, requirePiece } from './find.js';
import { definitionsMeant } from './symbol.js';

const CHOICES_NAMED = 8;

export function excerptOf(snapshot: Snapshot, typed: string): Excerpt {
  const piece = findObject(snapshot, typed) ? requirePiece(snapshot, typed) : definitionPiece(snapshot, typed);
  const { uri, object, lines } = piece;
  return {
    uri,
    path: object.path,
    ...(lines && { lines: [...lines] }),
    total_lines: snapshot.catalog.lines[object.id]!,
    text: snapshot.text(piece).toString(),
  };
}

/** `Cart.total`, or as `symbol` prints it: `method Cart.total`, with or without its place. `PATH:NAME` picks one of several. */
function definitionPiece(snapshot: Snapshot, typed: string): Piece {
  const place = /^(.+?:\d+-\d+) +\S/.exec(typed.trim())?.[1];
  const placed = place && findPiece(snapshot, place);
  if (placed) return placed;
  const [, path, rest] = /^([^:#]+)(?:::?|#)(.*)/.exec(typed) ?? [];
  const [file] = path === undefined ? [] : snapshot.paths.at(path);
  const name = file === undefined ? typed.trim() : rest!;
  const [, kind, bare] = /^([a-z]+) (.+)/.exec(name) ?? [];
  // `src/total` is a file that is not there, though `symbol` would find `total` in it.
  const meant = [
    ...definitionsMeant(snapshot, name),
    ...(bare ? definitionsMeant(snapshot, bare).filter(({ definition }) => definition.kind === kind) : []),
  ].filter(
    ({ id, definition }) => (file === undefined || id === file) && (!name.includes('/') || definition.kind === 'test'),
  );
  if (meant.length === 1) return snapshot.range(meant[0]!.id, meant[0]!.definition.lines)!;
  if (meant.length > 1) {
    const places = meant
      .slice(0, CHOICES_NAMED)
      .map(({ id, definition }) => `${snapshot.paths.of(id)}:${definition.lines.join('-')}`);
    throw new UsageError(
      `"${typed}" has ${meant.length} definitions: ${places.join(', ')}${meant.length > CHOICES_NAMED ? ' and others' : ''}. Name one of them.`,
    );
  }
  if (file === undefined) return requirePiece(snapshot, typed);
  throw new UsageError(
    `"${typed}" is no range of lines, nor a name that the file defines. Write ${path}:10-40 or ${path}#L10-L40.`,
  );
}
