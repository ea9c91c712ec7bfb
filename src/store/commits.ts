// The rows of git history, and the arrays that are derived from them.
import type { CommitRecord } from '../model/records.js';
import type { History } from '../model/snapshot.js';
import { GrowableArray } from '../model/typed-arrays.js';
import { shortHash } from '../text/hash.js';
import { Tally } from '../text/tally.js';
import { MAX_COUNT } from '../text/terms.js';
import { hashOfPair } from '../text/word-hash.js';
import { Words } from '../text/words.js';
import { writeArrays } from './arrays.js';
import { NewPostings, RANGES } from './new-postings.js';
import type { Connection } from './sqlite.js';

export const COMMIT_COLUMNS = 'hash, message, paths';

export type CommitRow = Omit<CommitRecord, 'paths'> & { paths: string };

export function commitOf({ hash, message, paths }: CommitRow): CommitRecord {
  return { hash, message, paths: JSON.parse(paths) as string[] };
}

export function readCommits(connection: Connection): CommitRecord[] {
  return connection
    .prepare<[], CommitRow>(`SELECT ${COMMIT_COLUMNS} FROM commits ORDER BY position`)
    .all()
    .map(commitOf);
}

/** The index of the messages depends on nothing else, so it is made here and not after every edit. */
export function replaceCommits(connection: Connection, commits: CommitRecord[]): void {
  connection.exec('DELETE FROM commits');
  const insert = connection.prepare('INSERT INTO commits VALUES (?, ?, ?, ?, ?)');
  const messages: string[] = [];
  const keys: number[] = [];
  for (const [position, { hash, message, paths }] of commits.entries()) {
    insert.run(position, paths.length > 0 ? messages.length : null, hash, message, JSON.stringify(paths));
    if (paths.length === 0) continue;
    messages.push(message);
    keys.push(shortHash(JSON.stringify([hash, message, paths])));
  }
  writeArrays(connection, { ...messageIndexOf(messages), commitKeys: new Float64Array(keys) });
}

/** A word of a message's first line counts this many times. */
const SUBJECT_REPEATS = 2;

function messageIndexOf(messages: string[]): Pick<History, `message${'Terms' | 'Starts' | 'Postings' | 'Words'}`> {
  const [words, tally] = [new Words(), new Tally()];
  const terms = new GrowableArray(new Float64Array(1024));
  const counts = new GrowableArray(new Uint8Array(1024));
  const messageWords = new Uint32Array(messages.length);
  const commits = messages.map((message, id) => {
    const bytes = Buffer.from(`${message}\n`);
    const subjectEnd = bytes.indexOf('\n');
    const { hashes, starts, count } = words.scan(bytes);
    for (let at = 0; at < count; at++) {
      for (let times = starts[at]! < subjectEnd ? SUBJECT_REPEATS : 1; times > 0; times--) tally.add(hashes[at]!);
      if (words.continues(at)) tally.add(hashOfPair(hashes[at - 1]!, hashes[at]!));
    }
    messageWords[id] = count;
    const termCount = tally.size;
    terms.append(tally.keys.subarray(0, termCount));
    for (let at = 0; at < termCount; at++) counts.reserve(1)[counts.length++] = Math.min(tally.counts[at]!, MAX_COUNT);
    tally.clear();
    return { id, termCount };
  });

  const inverter = new NewPostings();
  inverter.add(commits, terms.copy(), counts.copy());
  const sorted: number[] = [];
  const ends = [0];
  const messagePostings = new Uint32Array(terms.length);
  for (let range = 0; range < RANGES; range++) {
    const inverted = inverter.inverted(range);
    const base = ends.at(-1)!;
    messagePostings.set(inverted.postings, base);
    inverted.terms.forEach((term, at) => {
      sorted.push(term);
      ends.push(base + inverted.starts[at + 1]!);
    });
  }
  return {
    messageTerms: new Float64Array(sorted),
    messageStarts: new Uint32Array(ends),
    messagePostings,
    messageWords,
  };
}

/** Which of today's objects each commit changed, and the other way round. A file of many objects counts for none. */
export function changesOf(
  connection: Connection,
  size: number,
): Pick<History, 'changeStarts' | 'changed' | 'commitStarts' | 'commits'> {
  const objectsAt = connection.prepare<[string], number>('SELECT id FROM objects WHERE path = ? LIMIT 2').pluck();
  const known = new Map<string, number[]>();
  const changeStarts = [0];
  const changed: number[] = [];
  const rows = connection.prepare<[], string>('SELECT paths FROM commits WHERE number IS NOT NULL ORDER BY number');
  for (const paths of rows.pluck().all()) {
    for (const path of JSON.parse(paths) as string[]) {
      const ids = known.get(path) ?? known.set(path, objectsAt.all(path)).get(path)!;
      if (ids.length === 1) changed.push(ids[0]!);
    }
    changeStarts.push(changed.length);
  }

  const commitStarts = new Uint32Array(size + 1);
  for (const id of changed) commitStarts[id + 1]!++;
  for (let id = 0; id < size; id++) commitStarts[id + 1]! += commitStarts[id]!;
  const cursors = commitStarts.slice();
  const commits = new Uint32Array(changed.length);
  for (let commit = 0; commit + 1 < changeStarts.length; commit++)
    for (let at = changeStarts[commit]!; at < changeStarts[commit + 1]!; at++)
      commits[cursors[changed[at]!]!++] = commit;
  return { changeStarts: new Uint32Array(changeStarts), changed: new Uint32Array(changed), commitStarts, commits };
}
