// What git's own files say of a checkout. Reading them is much quicker than asking git.
import { readFileSync, statSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { enclosingCheckout, type Place, placeOf, realPath } from './place.js';

const LARGEST_FILE = 1 << 20;

/** Undefined for what is not a small, readable file. */
function textOf(file: string): string | undefined {
  try {
    const stats = statSync(file);
    return stats.isFile() && stats.size <= LARGEST_FILE ? readFileSync(file, 'utf8').trim() : undefined;
  } catch {
    return undefined;
  }
}

/** In a worktree or a submodule, `.git` is a file that names the folder. */
function gitFolderOf(checkout: string): string {
  return resolve(checkout, /^gitdir: (.+)/.exec(textOf(join(checkout, '.git')) ?? '')?.[1] ?? '.git');
}

/** For a repository in a linked worktree, the same repository in the main checkout. A bare repository has none. */
export function mainPlaceOf(root: string): Place | undefined {
  const checkout = enclosingCheckout(root);
  const common = checkout && commonFolderOf(checkout);
  if (!common || basename(common) !== '.git') return undefined;
  return placeOf({ repo: join(dirname(common), relative(checkout, root)) });
}

function commonFolderOf(checkout: string): string | undefined {
  const own = gitFolderOf(checkout);
  const common = textOf(join(own, 'commondir'));
  return common && realPath(resolve(own, common));
}

/** The branch, and the folder if it is a linked worktree's. Either may be named after an issue. */
export function namesOfCheckout(root: string): string[] {
  const checkout = enclosingCheckout(root);
  if (checkout === undefined) return [];
  const branch = /^ref: refs\/heads\/(.+)/.exec(textOf(join(gitFolderOf(checkout), 'HEAD')) ?? '')?.[1];
  return [branch ?? [], commonFolderOf(checkout) ? basename(checkout) : []].flat();
}

/** Empty outside a checkout. */
export function gitConfigOf(root: string): string {
  const checkout = enclosingCheckout(root);
  return (checkout && textOf(join(commonFolderOf(checkout) ?? gitFolderOf(checkout), 'config'))) ?? '';
}
