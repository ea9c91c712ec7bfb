import { join } from 'node:path';
import type { TrackerPlaces, Trackers } from '../../model/trackers.js';
import { statIfPresent } from '../../system/files.js';
import { globBase, isGlob } from '../../text/glob.js';
import type { Layout } from '../config/layout.js';
import {
  BACKLOG_CONFIG,
  BACKLOG_FOLDERS,
  BEADS_FILE,
  backlogFolders,
  TASK_MASTER_FILE,
} from '../config/tracker-settings.js';
import { trackerSignOf } from './tracker-signs.js';

/** The places where a tracker can be found without being named. */
export const TRACKER_PLACES = placesOf({});

function placesOf({ backlogDirectory, beadsFile, taskMasterFile }: TrackerPlaces): string[] {
  return [
    '.ai/repo/project/issues',
    ...backlogFolders(backlogDirectory).map((folder) => `${folder}/tasks`),
    beadsFile ?? BEADS_FILE,
    taskMasterFile ?? TASK_MASTER_FILE,
  ];
}

export function findTrackers(root: string, layout: Layout): Trackers {
  const { sources, classes, backlogDirectory, beadsFile, taskMasterFile } = layout;
  const globs = [
    ...sources.filter(({ kind }) => kind === 'issue').flatMap(({ files }) => files),
    ...classes.filter(({ kind }) => kind === 'issue').map(({ glob }) => glob),
  ];
  const exists = (place: string) => mayExist(root, place);
  const places = [...placesOf(layout), ...globs.map((glob) => (isGlob(glob) ? globBase(glob) : glob))].filter(exists);
  const sign = places.length === 0 ? trackerSignOf(root, exists) : undefined;
  return { sources, classes, places, backlogDirectory, beadsFile, taskMasterFile, sign };
}

/** Git keeps no empty directory, so an empty tracker may be known only by its settings. */
export function hasTracker(root: string, layout: Layout): boolean {
  const settings = BACKLOG_FOLDERS.flatMap((folder) => [`${folder}/config.yml`, `${folder}/config.yaml`]);
  const configured = layout.sources.filter(({ kind }) => kind === 'issue').flatMap(({ files }) => files.map(globBase));
  return [...placesOf(layout), BACKLOG_CONFIG, ...settings, ...configured].some((place) => mayExist(root, place));
}

function mayExist(root: string, place: string): boolean {
  try {
    return statIfPresent(join(root, place)) !== undefined;
  } catch {
    return true;
  }
}
