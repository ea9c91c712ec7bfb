// Turns one refresh's changes into rows.
import type { CommitRecord, RecordChunk } from '../model/records.js';
import { replaceCommits } from '../store/commits.js';
import { linkRows } from '../store/links.js';
import type { Meta } from '../store/meta.js';
import type { Connection } from '../store/sqlite.js';
import { type StoredFile, storedFileReader } from '../store/stored-files.js';
import { IndexWriter } from '../store/writer.js';
import { pause, type RunOptions } from '../system/run.js';
import { hashJson, hashNumber, hex } from '../text/hash.js';
import type { Layout } from './config/layout.js';
import type { ExportUpdate } from './export/update.js';
import type { ParsedFiles } from './parse/parse-files.js';
import { runParsers } from './parse/parse-pool.js';
import { resolve } from './resolve.js';
import type { Changes } from './scan/changes.js';
import type { FileReader } from './scan/file-reader.js';

export const NO_TREE = hex(0n);

export interface Update {
  root: string;
  layout: Layout;
  changes: Changes;
  exported: ExportUpdate['changed'];
  /** The digest of the files that are stored. */
  tree: string;
  isNew: boolean;
}

/** Reads and parses what changed, and hands it over a chunk at a time. */
export async function parseChanges(
  { root, layout, changes, exported }: Update,
  reader: FileReader,
  run: RunOptions,
  receive: (parsed: ParsedFiles) => void,
): Promise<void> {
  receive({ chunk: { ...NO_OBJECTS, files: changes.unreadable }, restamped: [] });
  if (exported)
    receive((await import('./parse/parse-files.js')).parseContent(exported.entry, exported, layout, reader));
  if (changes.jobs.length > 0) await runParsers({ root, layout, jobs: changes.jobs, reader }, run, receive);
  await pause(run);
}

export interface ChangeWriter {
  add(parsed: ParsedFiles): void;
  /** Gives the new digest of the files. */
  finish(commits: CommitRecord[] | null): string;
}

/** Writes inside the transaction that the store opened. */
export function changeWriter(connection: Connection, update: Update): ChangeWriter {
  const { changes, isNew } = update;
  const writer = new IndexWriter(connection, isNew);
  const storedFile = storedFileReader(connection);
  let tree = BigInt(`0x${update.tree}`);
  let isChanged = isNew;

  const toggle = (path: string, { hash, leftOut }: Pick<StoredFile, 'hash' | 'leftOut'>) => {
    tree ^= hashNumber(`${path}\0${hash}\0${leftOut}`);
    isChanged = true;
  };
  const remove = (path: string) => {
    const stored = isNew ? undefined : storedFile(path);
    if (!stored) return;
    toggle(path, stored);
    writer.removeFile(path);
  };

  for (const path of changes.removed) remove(path);
  return {
    add({ chunk, restamped }) {
      for (const [path, stamp] of restamped) writer.restamp(path, stamp);
      for (const file of chunk.files) {
        remove(file.path);
        toggle(file.path, file);
      }
      writer.addChunk(chunk);
    },
    finish(commits) {
      if (commits) replaceCommits(connection, commits);
      if (isChanged || commits) {
        resolve(linkRows(connection), writer);
        writer.finish();
      }
      return hex(tree);
    },
  };
}

/** A hash of everything in the index that an answer can depend on, except the branch. */
export function fingerprintOf({
  layout,
  tree,
  settings,
  history,
}: Pick<Meta, 'layout' | 'tree' | 'settings' | 'history'>): string {
  return hashJson([layout, tree, settings, history.digest]);
}

const NO_OBJECTS: Omit<RecordChunk, 'files'> = {
  texts: new Uint8Array(),
  terms: new Float64Array(),
  counts: new Uint8Array(),
  partIndexes: new Uint32Array(),
};
