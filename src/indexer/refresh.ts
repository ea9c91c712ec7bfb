// One refresh: discover ▸ read once ▸ parse ▸ resolve ▸ write. The caller holds the index's lock.
import type { FileDiagnostic } from '../model/answer.js';
import type { Counters } from '../model/counters.js';
import { messageOf } from '../model/errors.js';
import { EXPORT_PATH } from '../model/paths.js';
import { readCommits } from '../store/commits.js';
import {
  buildIndex,
  inspectIndex,
  isSealed,
  openReadOnly,
  removeUnfinishedBuild,
  updateIndex,
  verifyIndex,
} from '../store/index-file.js';
import { type Meta, readMeta, writeMeta } from '../store/meta.js';
import { type Connection, isCorruption } from '../store/sqlite.js';
import { readStamps, storedFileReader } from '../store/stored-files.js';
import { buildId } from '../system/build.js';
import { enclosingCheckout, type Place } from '../system/place.js';
import { compileTree } from '../text/glob.js';
import { hashJson } from '../text/hash.js';
import { type ChangeWriter, changeWriter, fingerprintOf, NO_TREE, parseChanges } from './apply.js';
import { CLASSES_PATH } from './config/ai-settings.js';
import { readControls } from './config/controls.js';
import type { Layout } from './config/layout.js';
import { BEADS_FILE } from './config/tracker-settings.js';
import { keptExportPath, updateExport } from './export/update.js';
import { type HistoryUpdate, NO_HEAD, readHead, readHistory } from './history.js';
import { inheritIndex } from './inherit.js';
import type { RefreshOptions } from './options.js';
import type { ParsedFiles } from './parse/parse-files.js';
import { findChanges } from './scan/changes.js';
import { FileReader } from './scan/file-reader.js';
import { listFiles } from './scan/listing.js';
import { withoutOwnFiles } from './scan/own-files.js';
import { withIncludedCheckouts } from './scan/submodules.js';
import { readTreeRules } from './scan/tree-rules.js';
import { findTrackers, hasTracker } from './sources/trackers.js';

export interface RefreshContext {
  place: Place;
  counters: Counters;
  /** Whether the index lies where it would by default. Only then may a worktree start from its main checkout's. */
  mayInherit?: boolean;
  /** Stops where there would be work to do. */
  isDryRun?: boolean;
}

/** An index that can be updated. */
interface Previous {
  connection: Connection;
  meta: Meta;
  sealed: boolean;
}

/** Tells whether the index is now up to date, which only a dry run may leave it not to be. */
export async function refresh(context: RefreshContext, options: RefreshOptions): Promise<boolean> {
  const { place, counters, mayInherit, isDryRun = false } = context;
  const { root, indexFile } = place;
  const rebuilding = (why: string) => options.onNote?.(`Rebuilding the index: ${why}.`);
  const reader = new FileReader();
  // Git works while the stored state loads.
  const listing = listFiles(root, reader, counters);
  const pendingHead = enclosingCheckout(root) === undefined ? NO_HEAD : readHead(root, counters);
  listing.catch(() => undefined);
  removeUnfinishedBuild(indexFile);
  if (mayInherit && !isDryRun) inheritIndex(place, options);
  const { found, exportPath } = openPrevious(indexFile, rebuilding, !isDryRun);
  try {
    const controls = await readControls(root, options.config, reader, found?.meta.controls ?? {});
    const { settings } = controls;
    const foundStamps = found && readStamps(found.connection);
    const listed = await withIncludedCheckouts(root, await listing, controls.layout.include, counters);
    const layout: Layout = { ...controls.layout, tree: await readTreeRules(listed.paths, controls.readText) };
    const previous = found?.meta.layout === hashJson(layout) ? found : undefined;
    if (isDryRun && !previous?.sealed) return false;
    if (found && !previous) rebuilding('the trackers, or the settings that decide how files are read, have changed');
    const stamps = (previous && foundStamps) ?? new Map<string, number>();
    const storedFile = previous ? storedFileReader(previous.connection) : () => undefined;

    const exported = await updateExport(
      place,
      { ...options, keepsRestricted: layout.confidentialIssues },
      { state: found?.meta.exported ?? { hash: null, path: exportPath }, stored: storedFile(EXPORT_PATH) },
      reader,
    );
    if (exported.exists) stamps.delete(EXPORT_PATH);
    if (exported.exists && options.issues === undefined) {
      options.onNote?.(
        `Using the last --issues export. Pass another to replace it, or delete ${keptExportPath(indexFile)}.`,
      );
    }
    const { withoutGit } = listed;
    const head = withoutGit === null ? await pendingHead : NO_HEAD;
    const pendingHistory = readHistory(
      root,
      head,
      { enabled: settings.history, withoutGit },
      previous && { state: previous.meta.history, commits: () => readCommits(previous.connection) },
      counters,
    );
    // Its failure is met where it is awaited.
    pendingHistory.catch(() => undefined);
    // For beads the database is the truth, and the file in the tree only an older export.
    const replaced = exported.state.holdsBeads ? (layout.beadsFile ?? BEADS_FILE) : undefined;
    const current = replaced === undefined ? listed.paths : listed.paths.filter((path) => path !== replaced);
    const paths = withoutOwnFiles(root, current, {
      indexFile,
      stamps,
      reader,
      exportPath: exported.state.path,
    });
    counters.files_seen = paths.length;
    const changes = await findChanges(root, paths, stamps, (path) => storedFile(path)?.hash ?? null, listed);
    const metaWith = (tree: string, history: HistoryUpdate): Meta => {
      const state = { build: buildId(), layout: hashJson(layout), tree, settings, history: history.state };
      return {
        ...state,
        fingerprint: fingerprintOf(state),
        git: { head: head.head, branch: head.branch, history: history.state.source !== '' },
        controls: controls.records,
        exported: exported.state,
        diagnostics: [...controls.diagnostics, ...emptyClasses(layout, paths)],
        hasTracker: exported.exists || hasTracker(root, layout),
        trackers: findTrackers(root, layout),
      };
    };
    const awaitHistory = async () => {
      const history = await pendingHistory;
      const { note } = history.state;
      if (note !== null && note !== found?.meta.history.note) options.onNote?.(note);
      return history;
    };
    const tree = previous?.meta.tree ?? NO_TREE;
    const update = { root, layout, changes, exported: exported.changed, tree, isNew: !previous };
    const parse = (receive: ChangeWriter['add']) => parseChanges(update, reader, options, receive);
    found?.connection.close();
    if (!previous) {
      await buildIndex(indexFile, async (connection) => {
        const writer = changeWriter(connection, update);
        await parse(writer.add);
        const history = await awaitHistory();
        writeMeta(connection, metaWith(writer.finish(history.commits), history));
      });
      return true;
    }

    const isSameTree =
      changes.jobs.length + changes.unreadable.length + changes.removed.length === 0 && !exported.changed;
    if (isDryRun && !isSameTree) return false;
    // Parsed first, so that readers are locked out only while the rows are written.
    const chunks: ParsedFiles[] = [];
    await parse((parsed) => chunks.push(parsed));
    const history = await awaitHistory();
    if (isSameTree && previous.sealed && JSON.stringify(metaWith(tree, history)) === JSON.stringify(previous.meta))
      return true;
    if (isDryRun) return false;
    await updateIndex(indexFile, options, (connection) => {
      const writer = changeWriter(connection, update);
      for (const parsed of chunks) writer.add(parsed);
      writeMeta(connection, metaWith(writer.finish(history.commits), history));
    });
    return true;
  } finally {
    found?.connection.close();
    reader.report(counters);
  }
}

/** `exportPath` is where the last export lay in the tree. Only the index knows that, so a rebuild takes it over. */
function openPrevious(
  indexFile: string,
  rebuilding: (why: string) => void,
  verifies: boolean,
): { found?: Previous; exportPath: string | null } {
  const state = inspectIndex(indexFile);
  if (!state.usable && !state.canMigrate) {
    if (state.why !== null) rebuilding(state.why);
    return { exportPath: null };
  }
  const connection = openReadOnly(indexFile);
  let exportPath: string | null = null;
  try {
    const meta = readMeta(connection);
    exportPath = meta.exported.path;
    const sealed = isSealed(connection, indexFile);
    if (state.usable && meta.build === buildId()) {
      if (!sealed && verifies) verifyIndex(connection);
      return { found: { connection, meta, sealed }, exportPath };
    }
    rebuilding(state.usable ? `it was written by another build of devcontext (${meta.build})` : state.why!);
  } catch (error) {
    // A missing table or column is damage too.
    if (!isCorruption(error) && !/^no such /.test(messageOf(error))) throw error;
    rebuilding(`it is corrupt (${messageOf(error)})`);
  }
  connection.close();
  return { exportPath };
}

function emptyClasses({ classes }: Layout, paths: string[]): FileDiagnostic[] {
  const filled = new Set(
    classes.filter(({ required, glob }) => !required || paths.some(compileTree(glob))).map(({ id }) => id),
  );
  return classes
    .filter(({ id }) => !filled.has(id))
    .map(({ id, glob, line }) => ({
      severity: 'error',
      code: 'required_source_empty',
      path: CLASSES_PATH,
      line,
      message: `The required source "${id}" finds no file at ${glob}.`,
    }));
}
