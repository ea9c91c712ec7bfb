// Which issues can be worked on at once, and which should not be handed out.
import type { Failure } from './manifest.js';

export const DEFAULT_AGENTS = 4;

export interface PlannedIssue {
  id: string;
  title: string;
  /** Those that it is likeliest to change. Empty when they are unknown. */
  files: string[];
  reason: string;
}

export interface Overlap {
  issues: [string, string];
  /** That both change one file. */
  chance: number;
  /** Likeliest first. */
  files: string[];
}

export interface Finding {
  id: string;
  code: 'duplicate' | 'maybe_done' | 'code_missing' | 'vague';
  detail: string;
}

export interface Plan {
  agents: number;
  /** To start now. */
  next: PlannedIssue[];
  /** The later rounds. */
  waves: PlannedIssue[][];
  overlaps: Overlap[];
  findings: Finding[];
  /** The issues that are taken, and the branches, by their names. */
  under_way: PlannedIssue[];
  /** What is in no round: it is on hold, or waits for something that is in none. */
  held: PlannedIssue[];
  /** Issues that wait for each other, each for the next and the last for the first. */
  cycles: string[][];
  failed: Failure[];
  warnings: string[];
}

/** By path, the chance that some work changes a file. Likeliest first. */
export type Footprint = Map<string, number>;

/** The chance that two pieces of work change one file, if each file is a chance of its own. */
export function overlapOf(left: Footprint, right: Footprint): number {
  let apart = 1;
  for (const [path, chance] of left) apart *= 1 - chance * (right.get(path) ?? 0);
  return 1 - apart;
}

const SHARED_NAMED = 3;

/** The files that make most of an overlap. */
export function sharedFiles(left: Footprint, right: Footprint): string[] {
  const shared = [...left]
    .map(([path, chance]) => ({ path, both: chance * (right.get(path) ?? 0) }))
    .sort((one, other) => other.both - one.both);
  return shared.slice(0, SHARED_NAMED).flatMap(({ path, both }) => (both > shared[0]!.both / 5 ? path : []));
}
