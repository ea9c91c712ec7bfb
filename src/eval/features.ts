// What the models are fitted on: the very features that ranked a case, beside what its work changed.
import { FLAG, type WholeIndex } from '../model/snapshot.js';
import { search } from '../query/compile.js';
import type { Policy } from '../query/policy.js';
import { FILE_FEATURES, TEST_FEATURES } from '../query/rank/file-features.js';
import { PART_FEATURES } from '../query/rank/part-features.js';
import type { RankedFile } from '../query/rank/rank.js';
import { Ranking } from '../query/rank/rank.js';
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

export function featuresOfCase(
  snapshot: WholeIndex,
  policy: Policy,
  { files, data, tests }: Gold,
): CaseFeatures | null {
  const found = search(snapshot, policy);
  if (!found) return null;
  const ranking = new Ranking(found, policy);
  const isData = ({ id }: RankedFile) => !(snapshot.catalog.flags[id]! & (FLAG.implementation | FLAG.test));
  const among = (ranked: RankedFile[], counted: string[], also: string[]): Choice[] => {
    const shares = (paths: string[]) =>
      ranked.map(({ id }) => (paths.includes(snapshot.paths.of(id)) ? 1 / paths.length : 0));
    const choice = {
      rows: ranked.map(({ scored, position }) => roundedRow(scored.features(position))),
      gold: shares([...counted, ...also]),
      counted: shares(counted).map((share, at) => (isData(ranked[at]!) ? null : share)),
    };
    return counted.length > 0 ? [choice] : [];
  };
  const places = [...files.values()].flat().length;
  const parts = [...files].flatMap(([path, lines]): Choice[] => {
    const id = snapshot.paths.at(path)[0]!;
    const index = snapshot.partIndex(id);
    if (!index) return [];
    const scored = ranking.partsOf(id);
    const holds = (part: number) =>
      lines.filter((line) => index.firstLine(part) <= line && line <= index.lastLine(part)).length;
    const gold = scored.rows.map((part) => holds(part) / places);
    return [{ rows: scored.rows.map((part) => roundedRow(scored.features(part))), gold, counted: gold }];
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
function roundedRow(features: number[]): number[] {
  return features.map((value) => Math.round(value * 1e4) / 1e4);
}
