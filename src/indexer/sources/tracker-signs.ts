// Where the issues of a repository without a tracker in its tree are likely to be.
import type { TrackerSign } from '../../model/trackers.js';
import { gitConfigOf } from '../../system/worktree.js';

/** The strongest sign counts: a tracker's own folder, then a remote's host, then a forge's files. */
export function trackerSignOf(root: string, exists: (place: string) => boolean): TrackerSign | undefined {
  if (exists('.beads')) return 'beads';
  if (exists('.taskmaster')) return 'task-master';
  for (const host of remoteHosts(root)) {
    const forge = (['gitlab', 'github', 'bitbucket'] as const).find((name) => host.includes(name));
    if (forge) return forge;
  }
  if (exists('.gitlab') || exists('.gitlab-ci.yml')) return 'gitlab';
  if (exists('.github')) return 'github';
  return exists('bitbucket-pipelines.yml') ? 'bitbucket' : undefined;
}

/** `origin` first. */
function remoteHosts(root: string): string[] {
  const remotes = gitConfigOf(root)
    .split(/^[ \t]*\[/m)
    .filter((section) => section.startsWith('remote "'));
  return [...remotes.filter((section) => section.startsWith('remote "origin"')), ...remotes].flatMap(
    (section) => /^[ \t]*url *= *"?(?:\w+:\/\/)?(?:[^@/\s]*@)?([^:/\s]+)/m.exec(section)?.[1]?.toLowerCase() ?? [],
  );
}
