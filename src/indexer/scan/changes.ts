// Compares the listing with the stored stamps, without opening any file.
import { accessSync, constants, realpathSync, type Stats } from 'node:fs';
import type { Severity } from '../../model/answer.js';
import { directoryOf } from '../../model/paths.js';
import { DELETED, type FileRecord } from '../../model/records.js';
import { causeOf, NO_STAMP, pathInside, stampOf, statIfPresent } from '../../system/files.js';
import { shortHash } from '../../text/hash.js';
import { settle, tickEnd } from './clock-ticks.js';
import type { Listing } from './listing.js';
import { whyNotEntered } from './submodules.js';

/** A path to index: a file, or a symbolic link to one. */
export interface Entry {
  path: string;
  stamp: number;
  /** The hash under which it is stored. When the content still has it, nothing is parsed. */
  knownHash: string | null;
}

/** A file to read once, for itself and for the links that lead to it. */
export interface Job extends Entry {
  size: number;
  links: Entry[] | null;
}

export interface Changes {
  jobs: Job[];
  /** Paths that hold no readable file, and changed. */
  unreadable: FileRecord[];
  removed: string[];
}

/** Deletes each listed path from `stored`. The paths that remain are the removed files. */
export async function findChanges(
  root: string,
  paths: string[],
  stored: Map<string, number>,
  knownHash: (path: string) => string | null,
  { sparse, nested }: Pick<Listing, 'sparse' | 'nested'>,
): Promise<Changes> {
  const jobs = new Map<string, Job>();
  const tickEnds: number[] = [];
  const unreadable: FileRecord[] = [];
  const links: string[] = [];
  const isRealDirectory = directoryChecker(root);

  const isChanged = (path: string, stamp: number) => {
    const was = stored.get(path);
    if (was !== undefined) stored.delete(path);
    return was !== stamp;
  };
  const addJob = (path: string, stats: Stats) => {
    const job: Job = { path, stamp: stampOf(stats), knownHash: knownHash(path), size: stats.size, links: null };
    jobs.set(path, job);
    tickEnds.push(tickEnd(stats.ctimeMs));
    return job;
  };
  const leaveOut = (path: string, leftOut: string, severity: Severity = 'info') => {
    const stamp = shortHash(leftOut);
    const diagnostics = [{ severity, code: 'not_indexed', path, line: 1, message: `It is not indexed: ${leftOut}.` }];
    if (isChanged(path, stamp)) unreadable.push({ path, stamp, hash: null, leftOut, objects: [], diagnostics });
  };

  for (const path of paths) {
    try {
      const stats = statIfPresent(`${root}/${path}`);
      if (!stats && sparse.has(path)) leaveOut(path, 'it is outside the sparse checkout');
      else if (!stats && path.includes('\ufffd')) leaveOut(path, 'its name is not UTF-8', 'warning');
      else if (!stats) leaveOut(path, DELETED);
      else if (!isRealDirectory(directoryOf(path))) leaveOut(path, 'one of its directories is a link');
      else if (stats.isSymbolicLink()) links.push(path);
      else if (stats.isDirectory()) {
        // Throws for a directory that is listed because its files could not be.
        accessSync(`${root}/${path}`, constants.R_OK | constants.X_OK);
        leaveOut(path, whyNotEntered(`${root}/${path}`, nested.has(path)));
      } else if (!stats.isFile()) leaveOut(path, 'it is not a regular file');
      else if (isChanged(path, stampOf(stats))) addJob(path, stats);
    } catch (error) {
      leaveOut(path, causeOf(error), 'error');
    }
  }

  const listed = new Set(links.length > 0 ? paths : []);
  for (const path of links) {
    try {
      const target = pathInside(root, realpathSync.native(`${root}/${path}`));
      const stats = target === null ? undefined : statIfPresent(`${root}/${target}`);
      if (target === null) leaveOut(path, 'it is a link that leads outside the repository');
      else if (!stats?.isFile() || !listed.has(target))
        leaveOut(path, 'it is a link to a directory or an ignored file');
      else {
        const stamp = shortHash(`${target}:${stampOf(stats)}`);
        if (!isChanged(path, stamp)) continue;
        const job = jobs.get(target) ?? addJob(target, stats);
        job.links = [...(job.links ?? []), { path, stamp, knownHash: knownHash(path) }];
      }
    } catch (error) {
      leaveOut(path, `it is a link that leads nowhere (${causeOf(error)})`, 'warning');
    }
  }

  const all = [...jobs.values()];
  const now = await settle(tickEnds.reduce((latest, one) => Math.max(latest, one), 0));
  all.forEach((job, at) => {
    if (tickEnds[at]! > now) for (const entry of [job, ...(job.links ?? [])]) entry.stamp = NO_STAMP;
  });
  return { jobs: all, unreadable, removed: [...stored.keys()] };
}

/** Git goes on listing the files of a directory that was replaced by a link, which may lead anywhere. */
function directoryChecker(root: string): (directory: string) => boolean {
  const known = new Map([['', true]]);
  const isReal = (directory: string): boolean => {
    let real = known.get(directory);
    if (real === undefined) {
      real = isReal(directoryOf(directory)) && statIfPresent(`${root}/${directory}`)?.isDirectory() === true;
      known.set(directory, real);
    }
    return real;
  };
  return isReal;
}
