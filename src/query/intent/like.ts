import { overlap } from '../../model/ranges.js';
import type { Piece, Snapshot } from '../../model/snapshot.js';
import type { IntentText } from './of-request.js';

const NAMES_IN_TITLE = 5;

/** "More like this": the words of some parts, under the names that they define. */
export function intentLike(snapshot: Snapshot, parts: Piece[]): IntentText | null {
  if (parts.length === 0) return null;
  const names = parts.flatMap(({ object, lines }) =>
    snapshot.definitions(object.id).flatMap((one) => (overlap(one.lines, lines!) ? one.name : [])),
  );
  const title = [...new Set(names)].slice(0, NAMES_IN_TITLE).join(' ');
  // Indented, it is read as code, whatever fences it holds.
  const quoted = parts.map((piece) => snapshot.text(piece).toString().replace(/^/gm, '    '));
  return { title, text: [title, ...quoted].join('\n\n') };
}
