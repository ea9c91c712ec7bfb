// A worktree has nearly the files of its main checkout, so it starts from that one's index and parses only what differs.
import { readFileSync } from 'node:fs';
import { messageOf } from '../model/errors.js';
import { copyIndex, inspectIndex } from '../store/index-file.js';
import { statIfPresent, writeByRename } from '../system/files.js';
import type { Place } from '../system/place.js';
import type { RunOptions } from '../system/run.js';
import { mainPlaceOf } from '../system/worktree.js';
import { keptExportPath } from './export/update.js';

/** Does nothing where there is an index. The caller holds its lock, and refreshes it next. */
export function inheritIndex({ root, indexFile }: Place, run: RunOptions): void {
  const main = statIfPresent(indexFile) ? undefined : mainPlaceOf(root);
  if (!main || main.indexFile === indexFile) return;
  try {
    const [theirs, ours] = [keptExportPath(main.indexFile), keptExportPath(indexFile)];
    if (statIfPresent(theirs) && !statIfPresent(ours)) writeByRename(ours, `${ours}.new`, readFileSync(theirs));
    if (!inspectIndex(main.indexFile).usable) return;
    copyIndex(main.indexFile, indexFile);
    run.onNote?.("Starting from a copy of the main checkout's index.");
  } catch (error) {
    run.onNote?.(`The main checkout's index cannot be copied (${messageOf(error)}), so a new one is built.`);
  }
}
