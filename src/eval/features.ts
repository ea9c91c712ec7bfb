// What the models are fitted on: the very features that ranked a case, beside what its work changed.
import type { Lines } from '../model/identifier.js';
import type { Snapshot } from '../model/snapshot.js';
import { begin } from '../query/compile.js';
import { FILE_FEATURES, TEST_FEATURES } from '../query/rank/file-features.js';
import type { FileRow } from '../query/rank/file-rows.js';
import type { Scored } from '../query/rank/model.js';
import { PART_FEATURES } from '../query/rank/part-features.js';
import { rank, rankParts } from '../query/rank/rank.js';
import type { Task } from '../query/task.js';
import type { Gold } from './gold.js';

/** The rows of one softmax. */
export interface Choice {
  rows: number[][];
  /** For each row, the share of the case's gold that it is. What was not retrieved is missing from the sum. */
  gold: number[];
  /** The same, of the gold that the figures count. Null for a data file, which they pass over. */
  counted: (number | null)[];
}

export type Model = 'files' | 'parts' | 'tests';

export interface CaseFeatures extends Record<Model, Choice[]> {
  names: Record<Model, string[]>;
}

export function featuresOfCase(snapshot: Snapshot, task: Task, { files, data, tests }: Gold): CaseFeatures | null {
  const [reach, { matched }] = begin(snapshot, task);
  if (!matched) return null;
  const ranking = rank(reach, task, matched);
  const among = (ranked: Scored<FileRow>[], counted: string[], also: string[]): Choice[] => {
    const shares = (paths: string[]) => ranked.map(({ row }) => (paths.includes(row.path) ? 1 / paths.length : 0));
    const choice = {
      rows: ranked.map(rowOf),
      gold: shares([...counted, ...also]),
      counted: shares(counted).map((share, at) => (ranked[at]!.row.isData ? null : share)),
    };
    return counted.length > 0 ? [choice] : [];
  };
  const places = [...files.values()].flat().length;
  const parts = [...files].flatMap(([path, lines]): Choice[] => {
    const scored = rankParts(ranking.search, snapshot.paths.at(path)[0]!);
    const holds = ([first, last]: Lines) => lines.filter((line) => first <= line && line <= last).length;
    const gold = scored.map(({ row }) => holds(row.lines) / places);
    return scored.length > 0 ? [{ rows: scored.map(rowOf), gold, counted: gold }] : [];
  });
  const namesOf = (features: { name: string }[]) => features.map(({ name }) => name);
  return {
    names: { files: namesOf(FILE_FEATURES), parts: namesOf(PART_FEATURES), tests: namesOf(TEST_FEATURES) },
    files: among(ranking.files, [...files.keys()], data),
    parts,
    tests: among(ranking.tests, [...tests.keys()], []),
  };
}

/** Four decimals keep the file small, and move no weight. */
function rowOf(scored: { features(): number[] }): number[] {
  return scored.features().map((value) => Math.round(value * 1e4) / 1e4);
}
