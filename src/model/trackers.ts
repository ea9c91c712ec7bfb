import type { Edge } from './vocabulary.js';

export interface ConfiguredSource {
  kind: string;
  files: string[];
  /** The fields that hold the identity, the title and the status. */
  id: string;
  title: string;
  status: string;
  open?: string[];
  links: Record<string, Edge>;
}

/** One source of `.ai/repo/knowledge/sources.yaml`. */
export interface SourceClass {
  id: string;
  kind: string;
  glob: string;
  required: boolean;
  line: number;
}

/** The trackers that are not in their usual place. */
export interface TrackerPlaces {
  backlogDirectory?: string;
  beadsFile?: string;
  taskMasterFile?: string;
}

/** What a repository shows of where its issues may be. */
export type TrackerSign = 'beads' | 'task-master' | 'github' | 'gitlab' | 'bitbucket';

/**
 * Where issues are kept. Stored in the index, so that a batch without a checkout can tell whether an unreadable path
 * may hold issues.
 */
export interface Trackers extends TrackerPlaces {
  sources: ConfiguredSource[];
  classes: SourceClass[];
  /** The folders and files of the trackers that are there. */
  places: string[];
  /** Looked for only when there are no `places`. */
  sign?: TrackerSign;
}

/** What a batch needs to know of the `--issues` export besides its issues. */
export interface ExportFacts {
  /** Why issues may be missing from it. `carried` counts those that were kept from the export before. */
  gap?: { cause: string; carried: number };
  /** The ids of the issues that their tracker restricts, which were left out. */
  restricted: string[];
  /** Whether it takes the place of beads' file in the tree. */
  holdsBeads: boolean;
}

export function leftOutAsRestricted(count: number): string {
  return `Issues that their tracker restricts were left out (${count}). To read them, set "confidential_issues: on" in devcontext.yaml and pass the export again.`;
}
