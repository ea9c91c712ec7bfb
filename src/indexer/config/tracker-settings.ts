// The settings files of the trackers that live in the tree.
import { joinPath } from '../../model/paths.js';
import { statusKey } from '../../model/status.js';
import type { TrackerPlaces } from '../../model/trackers.js';
import type { Fields } from '../formats/fields.js';
import { ParseProblem } from '../formats/problem.js';
import type { SourceFile } from '../formats/source-file.js';
import type { ReadOptional } from './optional.js';

export const BACKLOG_FOLDERS = ['backlog', '.backlog'];
export const BACKLOG_CONFIG = 'backlog.config.yml';
export const BEADS_FILE = '.beads/issues.jsonl';
export const TASK_MASTER_FILE = '.taskmaster/tasks/tasks.json';
const OLD_TASK_MASTER_FILE = 'tasks/tasks.json';

/** Where Backlog.md may keep its files, given its setting `backlog_directory`. */
export const backlogFolders = (configured: string | undefined) => (configured ? [configured] : BACKLOG_FOLDERS);

export interface BacklogSettings {
  prefix: string | null;
  /** The last configured status, which Backlog.md takes for finished whatever it is called. */
  finalStatus: string | null;
}

export interface TrackerSettings extends TrackerPlaces {
  /** By root folder. */
  backlog: Record<string, BacklogSettings>;
  /** The custom statuses of beads' `done` category. */
  beadsDone?: string[];
  /** Its other custom statuses, except those of the `active` category: `bd ready` leaves them out. */
  beadsHeld?: string[];
}

export async function trackerSettingsOf(optional: ReadOptional): Promise<TrackerSettings> {
  return { ...(await backlogOf(optional)), ...(await beadsOf(optional)), ...(await taskMasterOf(optional)) };
}

async function backlogOf(optional: ReadOptional): Promise<TrackerSettings> {
  const atRoot = await optional(BACKLOG_CONFIG, (source) => ({
    settings: backlogSettingsOf(source),
    directory: backlogDirectoryOf(source.yaml()),
  }));
  const backlog: [string, BacklogSettings][] = [];
  for (const folder of backlogFolders(atRoot?.directory)) {
    const found =
      atRoot?.settings ??
      (await optional(`${folder}/config.yml`, backlogSettingsOf)) ??
      (await optional(`${folder}/config.yaml`, backlogSettingsOf));
    if (found) backlog.push([folder, found]);
  }
  return { backlog: Object.fromEntries(backlog), backlogDirectory: atRoot?.directory };
}

function backlogSettingsOf(source: SourceFile): BacklogSettings {
  const fields = source.yaml();
  const last = fields.list('statuses').at(-1);
  return { prefix: fields.text('task_prefix') ?? null, finalStatus: last === undefined ? null : statusKey(last) };
}

function backlogDirectoryOf(fields: Fields): string | undefined {
  const written = fields.text('backlog_directory');
  if (written === undefined) return undefined;
  const directory = pathFrom('', written);
  if (directory) return directory;
  throw new ParseProblem(fields.lineOf('backlog_directory'), '"backlog_directory" must be a folder in the repository.');
}

async function beadsOf(optional: ReadOptional): Promise<Partial<TrackerSettings>> {
  const config = await optional('.beads/config.yaml', (source) => {
    const fields = source.yaml();
    const custom = [...fields.list('status.custom'), ...(fields.child('status')?.list('custom') ?? [])];
    return {
      file: fields.text('export.path') ?? fields.child('export')?.text('path'),
      done: custom.flatMap((status) => /^([^:]+):\s*done$/i.exec(status)?.[1] ?? []).map(statusKey),
      held: custom
        .filter((status) => !/:\s*(?:done|active)$/i.test(status))
        .map((status) => statusKey(status.split(':')[0]!)),
    };
  });
  const written =
    config?.file ??
    (await optional('.beads/metadata.json', (source) => source.jsonRecords()[0]?.text('jsonl_export') ?? null));
  const named = written ? pathFrom('.beads', written) : undefined;
  // Metadata outlives a renamed export, so a name counts only while its file is there.
  const isMoved = named && named !== BEADS_FILE && (await optional(named, () => true));
  return { beadsFile: isMoved ? named : undefined, beadsDone: config?.done, beadsHeld: config?.held };
}

/** Any project may have a `tasks/tasks.json`. It is told by its keys and not parsed, so that a broken one is still known. */
async function taskMasterOf(optional: ReadOptional): Promise<TrackerPlaces> {
  const isOld = await optional(OLD_TASK_MASTER_FILE, ({ text }) =>
    [/"tasks"\s*:/i, /"title"\s*:/i, /"(?:testStrategy|subtasks|dependencies)"\s*:/i].every((key) => key.test(text)),
  );
  // Migrating leaves the old file behind.
  return isOld && !(await optional(TASK_MASTER_FILE, () => true)) ? { taskMasterFile: OLD_TASK_MASTER_FILE } : {};
}

/** Undefined for a path that leaves the repository. */
function pathFrom(directory: string, written: string): string | undefined {
  const path = written.replaceAll('\\', '/');
  return /^(?:[a-z]:)?\//i.test(path) ? undefined : (joinPath(directory, path) ?? undefined);
}
