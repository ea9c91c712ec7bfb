import { mkdirSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { Compiler } from '../compiler/compiler.js';
import type { Counters } from '../model/counters.js';
import { codeOf, UsageError } from '../model/errors.js';
import { updateIndex } from '../store/index-file.js';
import { withLock } from '../store/lock.js';
import { IndexReader } from '../store/reader.js';
import { namingFile } from '../store/sqlite.js';
import { type TokenCount, writeTokenCounts } from '../store/token-counts.js';
import { causeOf, statIfPresent } from '../system/files.js';
import { IN_STATE_DIRECTORY, placeOf, requireRepository } from '../system/place.js';
import { mainPlaceOf } from '../system/worktree.js';
import { readableIndex } from './migrated.js';
import type { IndexOptions } from './options.js';

export interface Session {
  reader: IndexReader;
  /** New token counts. They are saved after the work, unless `refresh` is false. */
  tokenCounts: TokenCount[];
}

/** Refreshes the index and runs `work` on it. No other run changes the index between the two. */
export async function withIndex<Result>(
  options: IndexOptions,
  counters: Counters,
  work: (session: Session) => Result | Promise<Result>,
): Promise<Result> {
  const place = placeOf(options);
  const { indexFile } = place;
  const tokenCounts: TokenCount[] = [];
  const read = async () => {
    const reader = new IndexReader(
      options.refresh === false ? readableIndex(standingIndex(options), options) : indexFile,
    );
    try {
      return await work({ reader, tokenCounts });
    } finally {
      reader.close();
    }
  };
  if (options.refresh === false) {
    const unusable = (['issues', 'config'] as const).find((name) => options[name] !== undefined);
    if (unusable)
      throw new UsageError(`--${unusable} takes effect through a refresh, so it cannot go with --no-refresh.`);
    return read();
  }

  requireRepository(place.root);
  const { refresh } = await import('../indexer/refresh.js');
  try {
    makeIndexFolder(dirname(indexFile));
    return await withLock(`${indexFile}.lock`, 'the index', options, async () => {
      await refresh({ place, counters, mayInherit: options.index === undefined }, options);
      const result = await read();
      if (tokenCounts.length > 0)
        await updateIndex(indexFile, options, (connection) => writeTokenCounts(connection, tokenCounts));
      return result;
    });
  } catch (error) {
    const isIndexPath = String((error as { path?: string }).path).startsWith(dirname(indexFile));
    if (!isIndexPath || !['EACCES', 'EROFS', 'EPERM', 'ENOTDIR', 'EEXIST'].includes(codeOf(error)))
      throw namingFile(error, indexFile);
    throw new UsageError(
      `${(error as { path: string }).path} cannot be written: ${causeOf(error)}. Pass another --index, or --no-refresh.`,
    );
  }
}

/** Runs `work` on the refreshed index, and remembers the tokens that it counted. */
export function withCompiler<Result>(
  options: IndexOptions,
  counters: Counters,
  work: (compiler: Compiler) => Result,
): Promise<Result> {
  return withIndex(options, counters, ({ reader, tokenCounts }) =>
    reader.read((view) => {
      const compiler = new Compiler(view);
      const result = work(compiler);
      counters.requests_compiled += compiler.compiled;
      for (const count of compiler.takeTokenCounts()) tokenCounts.push(count);
      return result;
    }),
  );
}

/** The index to use as it stands. A worktree that has none yet reads its main checkout's. */
export function standingIndex(options: IndexOptions): string {
  const { root, indexFile } = placeOf(options);
  const main = options.index === undefined && !statIfPresent(indexFile) ? mainPlaceOf(root) : undefined;
  if (!main || !statIfPresent(main.indexFile)) return indexFile;
  options.onNote?.("This worktree has no index yet, so the main checkout's is read.");
  return main.indexFile;
}

/** The default folder gets a `.gitignore` that ignores everything in it. */
export function makeIndexFolder(folder: string): void {
  mkdirSync(folder, { recursive: true });
  const ignoreFile = join(folder, '.gitignore');
  if (IN_STATE_DIRECTORY.test(`/${basename(folder)}/`) && !statIfPresent(ignoreFile)?.size)
    writeFileSync(ignoreFile, '*\n');
}
