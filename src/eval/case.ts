// What the two sources of cases hand to the runner, and what comes back. All of it crosses threads.
import type { Changed, Work } from './cases.js';
import type { Origin } from './history.js';
import type { CaseScore } from './score-case.js';

export interface CaseName {
  id: string;
  repo: string;
}

export interface Case extends CaseName {
  origin: Origin;
  /** The commit before the work. */
  commit: string;
  /** In seconds. */
  time: number;
  /** A report of another repository in the same benchmark. */
  stranger?: string;
  /** A benchmark's report with its fix, or an issue of the repository's own tracker with its commits. */
  task: { intent: string; edits: Changed; testEdits: Changed } | { work: Work; exported?: Uint8Array };
}

export interface Replayed extends CaseName, CaseScore {
  commit: string;
  /** The clone lacks some files of the commit. */
  incomplete?: true;
}

export interface Skipped extends CaseName {
  reason: string;
  /** The cause is an error, and not the case itself. */
  failed?: true;
}

export type Outcome = Replayed | Skipped;

export function isSkipped(value: Case | Outcome): value is Skipped {
  return 'reason' in value;
}
