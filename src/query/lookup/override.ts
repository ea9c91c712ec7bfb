import { baseName } from '../../model/paths.js';
import type { IndexedObject, Snapshot } from '../../model/snapshot.js';

export function canBeOverridden({ kind, path }: IndexedObject): boolean {
  return kind === 'context' && baseName(path) === 'AGENTS.md';
}

/** The path of the `AGENTS.override.md` that replaces an `AGENTS.md`. An empty one replaces nothing. */
export function overrideOf(snapshot: Snapshot, object: IndexedObject): string | undefined {
  if (!canBeOverridden(object)) return undefined;
  const beside = object.path.replace(/md$/, 'override.md');
  const [id] = snapshot.paths.at(beside);
  return id === undefined || snapshot.text(snapshot.whole(id)).toString().trim() === '' ? undefined : beside;
}
