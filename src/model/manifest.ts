import type { Match } from './answer.js';
import type { Counters } from './counters.js';
import type { Triage } from './lookups.js';
import type { GitState } from './settings.js';

export interface ManifestEntry extends Triage {
  id: string;
  /** The first seed; null for a request without one. */
  uri: string | null;
  title: string;
  /** The open dependencies. */
  blocked_by: string[];
  /** The first seed's labels and tags. Absent if an earlier release wrote the entry. */
  labels?: string[];
  /** The answer's. Absent when nothing was inferred, or if an earlier release wrote the entry. */
  match?: Match;
  /** The first few of the answer's, by path. Absent likewise. */
  likely_files?: string[];
  /** Relative to the output folder, like `pack`. */
  answer: string;
  pack?: string;
  /** Changes exactly when the answer's or the pack's bytes do. */
  digest: string;
  used_tokens: number;
  over_budget: boolean;
  /** Why the last run could not renew these files, which are an earlier run's. */
  stale?: string;
}

export interface Failure {
  /** A request's id, or the path or line that could not be read. */
  id: string;
  error: string;
}

export interface Manifest {
  schema: 1;
  fingerprint: string;
  git: GitState;
  entries: ManifestEntry[];
  /** As in the run's summary. Absent if an earlier release wrote the manifest. */
  failed?: Failure[];
  /** What was doubtful in the issues' sources. Absent when nothing was. */
  warnings?: string[];
  /** Which issues were asked for. Absent for all that are open. */
  filter?: ManifestFilter;
  /** For a shard: the ids that the other shards hold. */
  other_ids?: string[];
}

/** An earlier release wrote only `label`. */
export interface ManifestFilter {
  label: string[];
  without_label?: string[];
  only?: string[];
  ready?: true;
  all?: true;
  requests?: true;
}

/** Which issues a batch compiles. An issue must pass all that are given. */
export interface BatchFilter {
  /** One label, or several that it must all have, in any letter case. */
  label?: string | readonly string[];
  /** One label, or several, of which it must have none. */
  withoutLabel?: string | readonly string[];
  /** The issues, each named as in a request. An empty list names none. */
  only?: string | number | readonly (string | number)[];
  /** With `true`, it must be ready to start, by its tracker's own rules. */
  ready?: boolean;
}

export interface BatchSummary {
  fingerprint: string;
  requests: number;
  written: { id: string; reason: string }[];
  unchanged: number;
  /** How many of the unchanged were not even compiled, because nothing that they depend on had changed. */
  skipped: number;
  removed: { id: string; reason: string }[];
  /** The outputs of an earlier run that stay, because of a failure. */
  kept: { id: string; reason: string }[];
  failed: Failure[];
  /** What a filter or a source gave reason to doubt. Present with a filter, and otherwise if there is any. */
  warnings?: string[];
  counters: Counters;
}

export interface FileState {
  hash: string;
  stamp: number;
}

/** Records which files of an output folder devcontext wrote. */
export const LEDGER_PREFIX = '.devcontext-ledger';

/** Receives one line of JSON Lines. The batch waits for it, so a slow reader does not fill the memory. */
export type LineSink = (line: Uint8Array) => void | Promise<void>;
