import { constants, lstatSync, renameSync, rmSync, type Stats, writeFileSync } from 'node:fs';
import { isAbsolute, relative, sep } from 'node:path';
import { codeOf } from '../model/errors.js';

/** Opens a file without following a link, which may have appeared since the listing, or blocking on a named pipe. */
export const READ_FLAGS = constants.O_RDONLY | (constants.O_NOFOLLOW ?? 0) | (constants.O_NONBLOCK ?? 0);

/** A stamp that matches no file, so that the file is looked at again. */
export const NO_STAMP = 0;

/**
 * A 53-bit digest of a file's metadata. It holds the change time and the inode, which no ordinary tool can put back,
 * so an edit that keeps the size and restores the modification time still changes it.
 */
export function stampOf(stats: Stats): number {
  scratch[0] = stats.size;
  scratch[1] = stats.mtimeMs;
  scratch[2] = stats.ctimeMs;
  scratch[3] = stats.ino;
  let high = 0;
  let low = 1;
  for (const word of scratchWords) {
    high = Math.imul(high ^ word, 0x85ebca6b);
    high ^= high >>> 15;
    low = Math.imul(low ^ word, 0xc2b2ae35);
    low ^= low >>> 13;
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0) || 1;
}

const scratch = new Float64Array(4);
const scratchWords = new Int32Array(scratch.buffer);

/** Undefined when nothing is there, also when a parent is no directory. */
export function statIfPresent(path: string): Stats | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false });
  } catch (error) {
    if (codeOf(error) === 'ENOTDIR') return undefined;
    throw error;
  }
}

/** Readers see the old file or the new one, never half of one. */
export function writeByRename(path: string, temporaryPath: string, content: string | Uint8Array): void {
  try {
    writeFileSync(temporaryPath, content);
    renameSync(temporaryPath, path);
  } catch (error) {
    rmSync(temporaryPath, { force: true });
    throw error;
  }
}

/** The path relative to `root` with forward slashes, or null when it is outside. */
export function pathInside(root: string, path: string): string | null {
  const inside = relative(root, path);
  return inside === '..' || inside.startsWith(`..${sep}`) || isAbsolute(inside) ? null : inside.replaceAll(sep, '/');
}

const PLAIN_WORDS: Record<string, string> = {
  ENOENT: 'it does not exist',
  EACCES: 'permission denied',
  EPERM: 'permission denied',
  EISDIR: 'it is a directory',
  ENOTDIR: 'part of its path is not a directory',
  EEXIST: 'a file is in the way',
  EROFS: 'the file system is read-only',
  ENOSPC: 'the disk is full',
  ELOOP: 'it is a loop of links',
};

/** The cause of a system error without the absolute path that Node puts in the message. */
export function causeOf(error: unknown): string {
  return PLAIN_WORDS[codeOf(error)] ?? (codeOf(error) || String(error));
}
