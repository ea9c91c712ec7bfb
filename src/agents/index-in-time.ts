// Brings the index up to date if that can be done soon. A refresh cannot be interrupted at every point, so the hook only
// looks whether there is work, and leaves the work to a process that may outlive it.
import { spawn } from 'node:child_process';
import { constants, setPriority } from 'node:os';
import { dirname } from 'node:path';
import { refresh } from '../indexer/refresh.js';
import { newCounters } from '../model/counters.js';
import type { IndexOptions } from '../service/options.js';
import { makeIndexFolder } from '../service/session.js';
import { withLock } from '../store/lock.js';
import { packagePath } from '../system/build.js';
import { statIfPresent } from '../system/files.js';
import { placeOf } from '../system/place.js';

/** About 50,000 files. With more, even looking takes seconds. */
const LARGEST_INDEX_CHECKED = 256 << 20;

/** Another hook lets go of the lock at once, and a batch not for a long time. */
const LOCK_PATIENCE_MS = 1000;

export type Freshness = 'current' | 'behind' | 'failed';

/** Waits for a refresh until the process is `deadline` milliseconds old. */
export async function indexInTime(options: IndexOptions, deadline: number): Promise<Freshness> {
  const place = placeOf(options);
  const signal = AbortSignal.timeout(LOCK_PATIENCE_MS);
  makeIndexFolder(dirname(place.indexFile));
  const isCurrent = async () =>
    (statIfPresent(place.indexFile)?.size ?? 0) <= LARGEST_INDEX_CHECKED &&
    refresh({ place, counters: newCounters(), isDryRun: true }, { config: options.config });
  try {
    if (await withLock(`${place.indexFile}.lock`, 'the index', { signal }, isCurrent)) return 'current';
  } catch (error) {
    if (error === signal.reason) return 'behind';
    throw error;
  }

  const flags = Object.entries({ repo: place.root, index: options.index, config: options.config }).flatMap(
    ([name, value]) => (value === undefined ? [] : `--${name}=${value}`),
  );
  // With none of the agent's pipes, or the agent would wait for it to end.
  const child = spawn(process.execPath, [packagePath('dist/bin/devcontext.js'), 'hook', '--background', ...flags], {
    detached: true,
    stdio: 'ignore',
    windowsHide: true,
  });
  // It must not slow the hooks that are still to answer, of which a fleet starts many at once.
  if (child.pid) setPriority(child.pid, constants.priority.PRIORITY_LOW);
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => resolve('behind'), deadline - performance.now());
    child.once('error', reject).once('exit', (status) => {
      clearTimeout(timer);
      resolve(status === 0 ? 'current' : 'failed');
    });
    child.unref();
  });
}
