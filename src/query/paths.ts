// Finds objects by path, on the catalog's path order.
import { compareText, lowerBound } from '../model/order.js';
import { perSnapshot, type Snapshot } from '../model/snapshot.js';
import { compileTree, globBase, isGlob } from '../text/glob.js';

/** Globs are matched once for each snapshot, up to this many of them. */
const GLOBS_REMEMBERED = 256;

const globMatches = perSnapshot(() => new Map<string, Uint32Array>());

export function objectsAt(snapshot: Snapshot, path: string): Uint32Array {
  return between(snapshot, path, `${path}\0`);
}

/** The objects of a file, of everything below a directory, or of what a glob matches, in path order. */
export function objectsUnder(snapshot: Snapshot, pattern: string): Uint32Array {
  if (pattern === '') return snapshot.catalog.byPath;
  const file = objectsAt(snapshot, pattern);
  // `0` follows `/`.
  const plain = file.length > 0 ? file : between(snapshot, `${pattern}/`, `${pattern}0`);
  if (plain.length > 0 || !isGlob(pattern)) return plain;

  const known = globMatches(snapshot);
  let matching = known.get(pattern);
  if (!matching) {
    const base = globBase(pattern);
    const matches = compileTree(pattern);
    const below = base === '' ? snapshot.catalog.byPath : between(snapshot, `${base}/`, `${base}0`);
    matching = below.filter((id) => matches(pathOf(snapshot, id)));
    if (known.size >= GLOBS_REMEMBERED) known.clear();
    known.set(pattern, matching);
  }
  return matching;
}

/** Without fetching the object's row. */
export function pathOf(snapshot: Snapshot, id: number): string {
  return snapshot.pathAt(snapshot.catalog.pathRank[id]!);
}

export function allPaths(snapshot: Snapshot): string[] {
  return [...new Set(Array.from(snapshot.catalog.byPath, (_, rank) => snapshot.pathAt(rank)))];
}

function between(snapshot: Snapshot, from: string, before: string): Uint32Array {
  const { byPath } = snapshot.catalog;
  const rankOf = (path: string) => lowerBound(byPath.length, (rank) => compareText(snapshot.pathAt(rank), path) < 0);
  return byPath.subarray(rankOf(from), rankOf(before));
}
