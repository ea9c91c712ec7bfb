// The files that a rule or a contract imports. Whether `@name` is an import depends on who reads the file that holds it,
// and on whether such a file exists, so imports are read from the indexed text and not stored.
import { baseName } from '../../model/paths.js';
import type { IndexedObject, Snapshot } from '../../model/snapshot.js';
import { TIER_RANK, tierOfKind } from '../../model/vocabulary.js';
import { importedPaths, importsIn } from '../../text/imports.js';

/** Cursor saves every mention of a file as a link. A rule that links to more code files is a map, and imports none. */
const MOST_LINKED_CODE = 3;

export function importsOf(snapshot: Snapshot, importer: number): number[] {
  const object = snapshot.object(importer);
  const text = isProse(object) ? snapshot.text(snapshot.whole(object.id)).toString() : '';
  const found = [...new Set(importsIn(text).map(({ target }) => target))].flatMap((target) => {
    const objects = importedPaths(target, object.path)
      .map((path) => snapshot.paths.at(path))
      .find(({ length }) => length > 0);
    // A file of many objects is a tracker.
    return objects?.length === 1 ? { id: objects[0]!, target } : [];
  });
  const code = found.filter(
    ({ id, target }) => snapshot.catalog.tier[id] === TIER_RANK.source && text.includes(`mdc:${target}`),
  );
  return found.filter((one) => code.length <= MOST_LINKED_CODE || !code.includes(one)).map(({ id }) => id);
}

/** In code, `@name` is a decorator. */
function isProse({ kind, path }: IndexedObject): boolean {
  return tierOfKind(kind) !== 'source' || (kind === 'file' && !baseName(path).includes('.'));
}
