// Asks git what differs between a commit and the working tree, or on a branch.
import { parsePatch, type StructuredPatch } from 'diff';
import type { Change, ChangedFile } from '../model/change.js';
import { UsageError } from '../model/errors.js';
import type { Lines } from '../model/identifier.js';
import { compareText } from '../model/order.js';
import { git } from './git.js';

/** `diff-index`, unlike `diff`, heeds no preference of the user's and never writes git's index. */
const PATCH = [
  'diff-index',
  '--patch',
  '--unified=0',
  '--find-renames',
  '--relative',
  '--ignore-submodules',
  '--no-ext-diff',
  '--no-textconv',
];

/** Untracked files count as added. Throws a `UsageError` without git, for an unknown `base`, and when nothing differs. */
export async function changeSince(root: string, base: string): Promise<Change> {
  if (!/^[^-\s]/.test(base) || /[\0\r\n]/.test(base))
    throw new UsageError(`--diff takes a commit, a branch or a tag, such as main or HEAD, not "${base}".`);
  const ask = async (args: string[], input?: string) => {
    const { ok, output, error } = await git(root, args, undefined, input);
    if (ok) return output;
    throw new UsageError(`--diff needs git and a checkout. In ${root}: ${error.replace(/^fatal: /, '')}.`);
  };

  // The name goes to git as input, and only the hash that comes back is ever an argument.
  const found = await ask(['cat-file', '--batch-check=%(objectname)'], `${base}^{commit}\n`);
  const commit = /^([\da-f]{40,64})\n$/.exec(found)?.[1];
  if (commit === undefined) {
    const hint = base.includes('..')
      ? 'It takes one commit, not a range. For the point where a branch began, pass "$(git merge-base main HEAD)".'
      : 'In a shallow clone, or for a remote branch, fetch it first.';
    throw new UsageError(`--diff: git knows no commit "${base}". ${hint}`);
  }

  const patch = await ask([
    ...withoutFilters(await ask(['config', '--list', '--name-only', '-z'])),
    ...PATCH,
    commit,
    '--',
  ]);
  const files = new Map(
    parsePatch(patch)
      .flatMap(changedFileOf)
      .map((file) => [file.path, file]),
  );
  for (const path of (await ask(['ls-files', '-z', '--others', '--exclude-standard'])).split('\0'))
    if (path !== '' && !path.endsWith('/')) files.set(path, { path, state: 'added', lines: [], removed: [] });
  if (files.size === 0) throw new UsageError(`--diff: nothing differs between ${base} and the working tree.`);
  return { base, files: [...files.values()].sort((left, right) => compareText(left.path, right.path)) };
}

/** The files that a branch has changed since it left HEAD. Throws a `UsageError` if git cannot tell. */
export async function changedOn(root: string, branch: string): Promise<string[]> {
  const ask = (args: string[], input?: string) => git(root, args, undefined, input);
  // A branch that another clone pushed is known here only by its remote's name.
  const names = /^[^\0\r\n]+$/.test(branch) ? `${branch}^{commit}\norigin/${branch}^{commit}\n` : '';
  const found = await ask(['cat-file', '--batch-check=%(objectname)'], names);
  if (!found.ok)
    throw new UsageError(`--busy-ref needs git and a checkout. In ${root}: ${found.error.replace(/^fatal: /, '')}.`);
  const commit = /^[\da-f]{40,64}$/m.exec(found.output)?.[0];
  if (!commit)
    throw new UsageError(`--busy-ref: git knows no branch "${branch}". If it is a remote one, fetch it first.`);
  let base: string | undefined;
  // A branch that is checked out has left the main one.
  for (const trunk of ['HEAD', 'origin/HEAD', 'main', 'master']) {
    const { ok, output } = await ask(['merge-base', trunk, commit]);
    if (ok) base = output.trim();
    if (base !== commit) break;
  }
  if (!base)
    throw new UsageError(`--busy-ref: "${branch}" shares no commit with HEAD. A shallow clone may need more history.`);
  const { ok, output, error } = await ask(['diff-tree', '-r', '-z', '--name-only', '--relative', base, commit]);
  if (!ok) throw new UsageError(`--busy-ref: git cannot compare "${branch}" with HEAD: ${error}.`);
  return output.split('\0').filter(Boolean);
}

/** Git runs a file's clean filter to compare it, and a repository's configuration must not make us run a program. */
function withoutFilters(settings: string): string[] {
  const filters = settings.split('\0').filter((name) => /^filter\..*\.(?:clean|process|required)$/.test(name));
  const unnameable = filters.find((name) => name.includes('='));
  if (unnameable) throw new UsageError(`--diff cannot turn off git's setting ${unnameable}, whose name has a "=".`);
  return filters.flatMap((name) => ['-c', `${name}=`]);
}

function changedFileOf({
  oldFileName,
  newFileName,
  isCreate,
  isDelete,
  isRename,
  hunks,
}: StructuredPatch): ChangedFile[] {
  const path = (isDelete ? oldFileName : newFileName)?.slice('b/'.length);
  if (path === undefined) return [];
  const lines = hunks.map(({ newStart, newLines }): Lines => {
    const above = Math.max(1, newStart - 1);
    return newLines === 0 ? [above, above] : [newStart, newStart + newLines - 1];
  });
  return [
    {
      path,
      state: isCreate ? 'added' : isDelete ? 'deleted' : 'edited',
      renamedFrom: isRename ? oldFileName?.slice('a/'.length) : undefined,
      lines: isCreate || isDelete ? [] : lines,
      removed: hunks.flatMap((hunk) => hunk.lines.filter((line) => line[0] === '-').map((line) => line.slice(1))),
    },
  ];
}
