// Compares an output with the checkout. Each file is read as indexing would, and nothing is stored.
import { groupBy } from '../model/collections.js';
import type { Counters } from '../model/counters.js';
import { EXPORT_PATH } from '../model/paths.js';
import type { ObjectRecord } from '../model/records.js';
import { NO_STAMP, pathInside } from '../system/files.js';
import { realPath } from '../system/place.js';
import { readControls } from './config/controls.js';
import { parseContent } from './parse/parse-files.js';
import { FileReader } from './scan/file-reader.js';
import { neverOpened } from './scan/left-out.js';

export interface Checkout {
  root: string;
  config: string | undefined;
  /** The kept export, if it is worth reading. */
  exportFile: string | undefined;
}

export interface Quoted {
  uri: string;
  path: string;
  hash: string;
}

/** `changed` are the paths that no longer hold an object with the given hash. `now` is null for an object that is gone. */
export async function changedSince(
  { root, config, exportFile }: Checkout,
  objects: Quoted[],
  counters: Counters,
): Promise<{ changed: string[]; now: Map<string, ObjectRecord | null> }> {
  const reader = new FileReader();
  const { layout } = await readControls(root, config, reader, {});
  const objectsAt = (path: string): ObjectRecord[] => {
    const file = path === EXPORT_PATH ? exportFile! : realPath(`${root}/${path}`);
    const inside = pathInside(root, file);
    if (path !== EXPORT_PATH && (inside === null || neverOpened(inside))) return [];
    try {
      const entry = { path, stamp: NO_STAMP, knownHash: null };
      return parseContent(entry, reader.readAndHold(file), layout, reader).chunk.files.flatMap(
        ({ objects }) => objects,
      );
    } catch {
      return [];
    }
  };
  const changed: string[] = [];
  const now = new Map<string, ObjectRecord | null>();
  for (const [path, quoted] of groupBy(objects, ({ path }) => path)) {
    if (path === EXPORT_PATH && exportFile === undefined) continue;
    const current = objectsAt(path);
    const hashes = new Set(current.map(({ hash }) => hash));
    const differing = quoted.filter(({ hash }) => !hashes.has(hash));
    if (differing.length > 0) changed.push(path);
    for (const { uri } of differing) now.set(uri, current.find((one) => one.uri === uri) ?? null);
  }
  reader.report(counters);
  return { changed, now };
}
