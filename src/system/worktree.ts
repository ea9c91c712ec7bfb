// What git's own files say of a checkout. Reading them is much quicker than asking git.
import { readFileSync, statSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { enclosingCheckout, type Place, placeOf, realPath } from './place.js';

function lineOf(file: string): string | undefined {
  try {
    return statSync(file).isFile() ? readFileSync(file, 'utf8').trim() : undefined;
  } catch {
    return undefined;
  }
}

/** In a worktree or a submodule, `.git` is a file that names the folder. */
function gitFolderOf(checkout: string): string {
  return resolve(checkout, /^gitdir: (.+)/.exec(lineOf(join(checkout, '.git')) ?? '')?.[1] ?? '.git');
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
  const common = lineOf(join(own, 'commondir'));
  return common && realPath(resolve(own, common));
}

/** The branch, and the folder if it is a linked worktree's. Either may be named after an issue. */
export function namesOfCheckout(root: string): string[] {
  const checkout = enclosingCheckout(root);
  if (checkout === undefined) return [];
  const branch = /^ref: refs\/heads\/(.+)/.exec(lineOf(join(gitFolderOf(checkout), 'HEAD')) ?? '')?.[1];
  return [branch ?? [], commonFolderOf(checkout) ? basename(checkout) : []].flat();
}
