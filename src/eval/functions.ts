// Functions and methods, named `path:Class.method` as the papers on localisation name them.
import { isCallable, lengthOf } from '../indexer/analysis/definitions.js';
import { overlap } from '../model/ranges.js';
import { type Definition, qualifiedName } from '../model/records.js';
import type { Snapshot } from '../model/snapshot.js';
import type { Changed } from './cases.js';
import { type Proposal, sourceAt } from './methods.js';

/** The innermost function around each changed place. A place outside every function has none. */
export function changedFunctions(snapshot: Snapshot, changed: Changed): string[] {
  const names = [...changed].flatMap(([path, lines]) => {
    const shortestFirst = functionsAt(snapshot, path).sort((left, right) => lengthOf(left) - lengthOf(right));
    return lines.flatMap((line) => {
      const innermost = shortestFirst.find((one) => overlap(one.lines, [line, line]));
      return innermost ? nameOf(path, innermost) : [];
    });
  });
  return [...new Set(names)];
}

/** The functions that each entry shows, in the entries' order. A whole file gives all of its own, from the top. */
export function rankedFunctions(snapshot: Snapshot, entries: Proposal['packed']): string[] {
  const names = entries.flatMap(({ path, lines }) =>
    functionsAt(snapshot, path)
      .filter((one) => !lines || overlap(one.lines, lines))
      .map((one) => nameOf(path, one)),
  );
  return [...new Set(names)];
}

function functionsAt(snapshot: Snapshot, path: string): Definition[] {
  const id = sourceAt(snapshot, path);
  return id === undefined ? [] : snapshot.definitions(id).filter(isCallable);
}

function nameOf(path: string, definition: Definition): string {
  return `${path}:${qualifiedName(definition)}`;
}
