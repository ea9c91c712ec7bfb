// Names for a batch's hidden files in its output folder. If a user's file already has a name, `~` is appended to ours.
import { closeSync, openSync, readdirSync, readSync } from 'node:fs';
import { LEDGER_PREFIX } from '../model/manifest.js';
import { READ_FLAGS, statIfPresent } from './files.js';

/** Inside the output folder, so that a rename never crosses file systems. */
export function temporaryFolderIn(folder: string): string {
  const holdsOnly = (directory: string, isOurs: (name: string) => boolean) =>
    statIfPresent(directory)?.isDirectory() === true && readdirSync(directory).every(isOurs);
  return firstFree(folder, '.devcontext-tmp', (path) =>
    holdsOnly(path, (thread) => /^\d+$/.test(thread) && holdsOnly(`${path}/${thread}`, (name) => name === 'next')),
  );
}

export function lockIn(folder: string): string {
  return firstFree(folder, '.devcontext-lock', isLock);
}

export function ledgerIn(folder: string, suffix: string): string {
  return firstFree(folder, `${LEDGER_PREFIX}${suffix}.json`, isLedger);
}

/** A lock is an empty file. A missing file counts too, since the lock may just have been released. */
export function isLock(file: string): boolean {
  const stats = statIfPresent(file);
  return !stats || (stats.isFile() && stats.size === 0);
}

/** An empty file counts too, since a power cut may truncate a ledger. */
export function isLedger(file: string): boolean {
  return isLock(file) || startsWithAny(file, ['{"build":"']);
}

/** Looks at the first bytes only. False for whatever is not a readable, regular file. */
export function startsWithAny(file: string, signatures: string[]): boolean {
  const head = Buffer.alloc(Math.max(...signatures.map(({ length }) => length)));
  try {
    const descriptor = openSync(file, READ_FLAGS);
    try {
      readSync(descriptor, head, 0, head.length, 0);
    } finally {
      closeSync(descriptor);
    }
  } catch {
    return false;
  }
  return signatures.some((signature) => head.toString('latin1', 0, signature.length) === signature);
}

function firstFree(folder: string, wanted: string, isOurs: (path: string) => boolean): string {
  let name = wanted;
  while (statIfPresent(`${folder}/${name}`) && !isOurs(`${folder}/${name}`)) name += '~';
  return name;
}
