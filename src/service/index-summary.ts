import { indexDiagnostics } from '../indexer/diagnostics.js';
import type { FileDiagnostic } from '../model/answer.js';
import { type Counters, newCounters } from '../model/counters.js';
import type { IndexOptions } from './options.js';
import { withIndex } from './session.js';

export interface IndexSummary {
  fingerprint: string;
  /** A count for each kind. */
  objects: Record<string, number>;
  edges: number;
  diagnostics: FileDiagnostic[];
  counters: Counters;
}

/** Builds the index, or brings it up to date. */
export async function index(options: IndexOptions = {}): Promise<IndexSummary> {
  const counters = newCounters();
  return withIndex(options, counters, ({ reader }) =>
    reader.read((view) => ({
      fingerprint: view.meta.fingerprint,
      objects: view.inventory.objectCounts(),
      edges: view.inventory.edgeCount(),
      diagnostics: indexDiagnostics(view),
      counters,
    })),
  );
}
