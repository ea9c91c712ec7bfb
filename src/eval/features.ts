// What the models are fitted on: the very features that ranked a case, beside what its work changed.
import { FLAG, type WholeIndex } from '../model/snapshot.js';
import { search } from '../query/compile.js';
import type { IntentText } from '../query/intent/of-request.js';
import type { Policy } from '../query/policy.js';
import { MODELS, type ModelName, type RankedFile, Ranking } from '../query/rank/rank.js';
import { vagueText, withNamesGone } from './decoys.js';
import type { Gold } from './gold.js';

/** The rows of one softmax. */
export interface Choice {
  rows: number[][];
  /** For each row, the share of the case's gold that it is. What was not retrieved is missing from the sum. */
  gold: number[];
  /** The same, of the gold that the figures count. Null for a data file, which they pass over. */
  counted: (number | null)[];
}

/** For the match: a report as it is and by its title alone, and the decoys. */
export type Posed = 'report' | 'title' | 'stranger' | "stranger's title" | 'vague' | 'names gone';

export interface CaseFeatures extends Record<ModelName, Choice[]> {
  names: Record<ModelName, string[]>;
  match: (Choice & { posed: Posed })[];
}

/** `stranger` is a report of another repository. */
export function featuresOfCase(
  snapshot: WholeIndex,
  policy: Policy,
  { files, data, tests }: Gold,
  stranger: string | undefined,
): CaseFeatures | null {
  const found = search(snapshot, policy);
  if (!found) return null;
  const ranking = new Ranking(found, policy);
  const isData = ({ id }: RankedFile) => !(snapshot.catalog.flags[id]! & (FLAG.implementation | FLAG.test));
  const places = [...files.values()].flat().length;
  const among = (ranked: RankedFile[], counted: string[], shareOf: (path: string) => number): Choice[] => {
    const paths = ranked.map(({ id }) => snapshot.paths.of(id));
    const choice = {
      rows: ranked.map(({ scored, position }) => roundedRow(scored.features(position))),
      gold: paths.map(shareOf),
      counted: paths.map((path, at) => (isData(ranked[at]!) ? null : Number(counted.includes(path)) / counted.length)),
    };
    return counted.length > 0 ? [choice] : [];
  };
  // A pack is judged by the places that it holds, so a file counts by its places. A data file counts as one.
  const shareOfFile = (path: string) =>
    (files.get(path)?.length ?? Number(data.includes(path))) / (places + data.length);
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
  const names = Object.entries(MODELS).map(([model, { features }]) => [model, features.map(({ name }) => name)]);
  return {
    names: Object.fromEntries(names),
    files: among(ranking.files, [...files.keys()], shareOfFile),
    parts,
    tests: among(ranking.tests, [...tests.keys()], (path) => Number(tests.has(path)) / tests.size),
    // Last, since each further search ends the one before.
    match: matchChoices(snapshot, policy, ranking, stranger),
  };
}

/** How much each counts as real, and as junk. Turning away a report, or serving vague words, is what costs most. */
const GOLD: Record<Posed, number[]> = {
  report: [3, 0],
  title: [1, 0],
  stranger: [0, 1],
  "stranger's title": [0, 1],
  vague: [0, 3],
  'names gone': [0, 0.5],
};

/** With fewer, an issue may well be asking for what it names. */
const LEAST_NAMES_GONE = 3;

const firstLineOf = (text: string) => text.trim().split('\n', 1)[0]!;

function matchChoices(snapshot: WholeIndex, policy: Policy, own: Ranking, stranger: string | undefined) {
  const { title, text } = policy.intent!;
  const rankingOf = (intent: IntentText) => new Ranking(search(snapshot, { ...policy, intent })!, policy);
  const whole = (text: string) => rankingOf({ title: firstLineOf(text), text });
  const choiceOf = (posed: Posed, ranking: Ranking) => {
    const scored = ranking.scoreMatch();
    const { chance, namesFound, namesMissing } = scored.table;
    const isJudged = chance > 0 && ranking.askedFor.length === 0;
    if (!isJudged || (posed === 'names gone' && (namesFound > 0 || namesMissing < LEAST_NAMES_GONE))) return [];
    const gold = GOLD[posed];
    return [{ posed, rows: scored.rows.map((row) => roundedRow(scored.features(row))), gold, counted: gold }];
  };
  return [
    ...choiceOf('report', own),
    ...choiceOf('title', whole(title)),
    ...(stranger === undefined ? [] : choiceOf('stranger', whole(stranger))),
    ...(stranger === undefined ? [] : choiceOf("stranger's title", whole(firstLineOf(stranger)))),
    ...choiceOf('vague', whole(vagueText(text))),
    ...choiceOf('names gone', rankingOf({ title: withNamesGone(title), text: withNamesGone(text) })),
  ];
}

/** Four decimals keep the file small, and move no weight. */
function roundedRow(features: number[]): number[] {
  return features.map((value) => Math.round(value * 1e4) / 1e4);
}
