// Another tool's ranked lists, scored against the same gold.

import { plainKind } from '../indexer/sources/plain-kind.js';
import { UsageError } from '../model/errors.js';
import type { Replayed } from './case.js';
import { fileMeasures, functionMeasures, type Measures } from './measures.js';
import { readRecords } from './records.js';

/** By the case's id. */
export type Rankings = Map<string, { files: string[]; functions?: string[] }>;

export function readRankings(file: string): Rankings {
  const rankings: Rankings = new Map();
  for (const [at, row] of readRecords(file).entries()) {
    const problem = (text: string) => new UsageError(`Record ${at + 1} of ${file} ${text}.`);
    const listOf = (field: string, alias: string) => {
      const list = row[field] ?? row[alias];
      if (!Array.isArray(list) || !list.every((name) => typeof name === 'string'))
        throw problem(`needs "${field}", a list of strings`);
      return [...new Set(list.map((name) => name.replaceAll('\\', '/').replace(/^\.\//, '')))];
    };
    const id = row.instance_id ?? row.id;
    if (typeof id !== 'string') throw problem('needs "instance_id", a string');
    if (rankings.has(id)) throw problem(`repeats ${id}`);
    const files = listOf('ranked', 'found_files');
    const hasFunctions = row.ranked_functions ?? row.found_entities;
    rankings.set(id, { files, functions: hasFunctions ? listOf('ranked_functions', 'found_entities') : undefined });
  }
  return rankings;
}

/** A case that the tool has no list for counts as missed. Its tests and documents take no rank, as ours take none. */
export function scoreRankings(rankings: Rankings, { id, changed, changed_functions }: Replayed): Measures {
  const { files = [], functions = [] } = rankings.get(id) ?? {};
  const isSource = (path: string) => changed.includes(path) || plainKind(path) === 'implementation';
  const ranksFunctions = [...rankings.values()].some((ranking) => ranking.functions);
  const sourceFunctions = functions.filter((name) => isSource(name.split(':', 1)[0]!));
  return {
    ...fileMeasures(files.filter(isSource), changed),
    ...(ranksFunctions && functionMeasures(sourceFunctions, changed_functions)),
  };
}
