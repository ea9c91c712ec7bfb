// Finds finished issues whose commits name them, and what their work changed.

import { plainKind } from '../indexer/sources/plain-kind.js';
import { isOpen } from '../lookup/find.js';
import { appendTo } from '../model/collections.js';
import type { Snapshot } from '../model/snapshot.js';
import type { Commit, Hunk, ScratchClone } from './history.js';

export interface Work {
  /** The issue as its first commit names it. */
  name: string;
  /** Oldest first. The first one's parent is the commit before the work. */
  commits: Commit[];
}

/** For each changed file, the first line of each changed place, as the file was before the work. */
export type Changed = Map<string, number[]>;

const ID = /#\d+\b|\b[A-Za-z]+-[a-z\d]+(?:\.\d+)*\b|\b[A-Z]\d{3,}\b/g;
const CLOSING = /\b(?:clos(?:es?|ed)|fix(?:es|ed)?|resolv(?:es?|ed)|implements):? +\S+/gi;

/** A later commit with the same id is a follow-up, or another issue after a renumbering. */
const LONGEST_WORK_SECONDS = 14 * 86_400;

/** A commit that changes more source files is a sweep, which no pack could hold. */
const MOST_FILES = 30;

/** Newest first. A commit that names several issues counts for none. */
export function findWork(commits: Commit[], head: Snapshot): Work[] {
  const issues = head.allNames().filter(({ kind }) => kind === 'issue');
  const prefixes = new Set(issues.map(({ name }) => prefixOf(name)));
  /** Some trackers delete what is done, so an id of the tracker's form that is gone counts as finished. */
  const issueOf = (name: string) => {
    const [match] = head.namesMatching({ name, kinds: ['issue'], strict: true, literal: true });
    if (match) return { name, key: match.uri, isOpen: isOpen(head, match.id) };
    return prefixOf(name) !== '' && prefixes.has(prefixOf(name))
      ? { name, key: name.toLowerCase(), isOpen: false }
      : [];
  };
  const byIssue = new Map<string, { name: string; commit: Commit }[]>();
  for (const commit of commits.toReversed()) {
    const sources = commit.paths.filter(isSource).length;
    if (sources === 0 || sources > MOST_FILES) continue;
    const naming = [commit.message.split('\n', 1)[0], ...(commit.message.match(CLOSING) ?? [])].join(' ');
    const [issue, ...others] = (naming.match(ID) ?? []).flatMap(issueOf);
    if (issue && !issue.isOpen && others.every(({ key }) => key === issue.key))
      appendTo(byIssue, issue.key, { name: issue.name, commit });
  }
  return [...byIssue.values()].reverse().map((named) => {
    const { name, commit: first } = named[0]!;
    return {
      name,
      commits: named.map(({ commit }) => commit).filter(({ time }) => time - first.time <= LONGEST_WORK_SECONDS),
    };
  });
}

/** Only files that were there to be found count. */
export async function changedBy(
  clone: ScratchClone,
  { commits }: Work,
  existed: (path: string) => boolean,
): Promise<Changed> {
  const changed: Changed = new Map();
  for (const { hash, parent, paths } of commits) {
    for (const path of paths.filter(existed)) {
      const [own, earlier] = await Promise.all([
        clone.hunks(parent, hash, path),
        clone.hunks(commits[0]!.parent, parent, path),
      ]);
      const lines = own.map(({ start }) => Math.max(1, lineBefore(start, earlier)));
      if (lines.length > 0) changed.set(path, [...new Set([...(changed.get(path) ?? []), ...lines])]);
    }
  }
  return changed;
}

/** Where a line was before some hunks. A line that they wrote counts as the place where they wrote it. */
export function lineBefore(line: number, hunks: Hunk[]): number {
  let shift = 0;
  for (const { start, removed, newStart, added } of hunks) {
    if (line < newStart || (added === 0 && line === newStart)) break;
    if (line < newStart + added) return start;
    shift += removed - added;
  }
  return line + shift;
}

function isSource(path: string): boolean {
  return plainKind(path) === 'implementation';
}

function prefixOf(name: string): string {
  return /^[a-z]+(?=-|\d)/i.exec(name)?.[0].toLowerCase() ?? '';
}
