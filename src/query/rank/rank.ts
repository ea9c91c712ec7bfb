// Ranks what was retrieved: fill features ▸ score, for code, then for tests, then for parts.
import type { Collection } from '../../model/snapshot.js';
import type { Reach } from '../reach/reach.js';
import type { Matched, Weighted } from '../retrieve/retrieval.js';
import type { Work } from '../task.js';
import { type AskedFor, definitionsAskedFor } from './asked-for.js';
import { bestOf } from './best.js';
import { FILE_FEATURES, TEST_FEATURES } from './file-features.js';
import { type FileRow, fileRowsOf, LENDERS, type Lenders, lendersOf } from './file-rows.js';
import { type MatchedFile, matchedFiles, type Search } from './matched-files.js';
import { Model, type Scored } from './model.js';
import { PART_FEATURES, type PartRow, partRowsOf } from './part-features.js';
import { matchedPartsOf, partQueryOf } from './part-matches.js';
import fitted from './weights.json' with { type: 'json' };

const MODELS = {
  files: new Model(FILE_FEATURES, fitted.files),
  parts: new Model(PART_FEATURES, fitted.parts),
  tests: new Model(TEST_FEATURES, fitted.tests),
};

export interface Ranking {
  search: Search;
  /** Code and data files, and then tests, each likeliest first. */
  files: Scored<FileRow>[];
  tests: Scored<FileRow>[];
  /** The definitions of the symbol whose name is the whole title. */
  askedFor: AskedFor[];
}

export function rank(reach: Reach, task: Work, matched: Matched): Ranking {
  const seeds = new Set(task.seeds.map(({ id }) => id));
  const search: Search = { reach, catalog: reach.catalog, seeds, partQuery: partQueryOf(matched), ...matched };
  const { byWords, bySimilarCommits } = matched;
  const sharpened = (best: Weighted[]) => best.map(({ id, weight }) => ({ id, weight: weight ** 3 }));
  const idsOf = (...lists: Weighted[][]) => lists.flatMap((list) => list.map(({ id }) => id));
  const lentBy = ({ best, namesakes }: Lenders, collection: Collection) => [
    ...reach.ask('changedWith', { files: best, collection }).ids,
    ...idsOf(bestOf(search, namesakes, collection)),
  ];

  const lenders = {
    code: lendersOf(reach, sharpened(leadersOf(search))),
    tests: lendersOf(reach, sharpened(byWords.test), 'code'),
  };
  const lentCode = [...lentBy(lenders.code, 'code'), ...lentBy(lenders.tests, 'code')];
  const sources = [
    ...matchedFiles(search, 'code', [...idsOf(byWords.code, bySimilarCommits.code), ...lentCode]),
    ...matchedFiles(search, 'data', idsOf(byWords.data)),
  ];
  const files = likeliestFirst(MODELS.files.score(fileRowsOf(reach, sources, lenders)));

  // Tests borrow from the files as they were finally ranked.
  const code = lendersOf(
    reach,
    files.map(({ row, chance }) => ({ id: row.id, weight: chance / files[0]!.chance })),
    'test',
  );
  const testFiles = matchedFiles(search, 'test', [
    ...idsOf(byWords.test, bySimilarCommits.test),
    ...lentBy(code, 'test'),
  ]);
  const tests = likeliestFirst(MODELS.tests.score(fileRowsOf(reach, testFiles, { code, tests: lenders.tests })));
  const likeliest = [...files, ...tests].map(({ row }) => row.id);
  return { search, files, tests, askedFor: definitionsAskedFor(reach, matched.title, likeliest) };
}

/** In the order of their lines. Each chance is within the file. Empty for a text that is not cut. */
export function rankParts({ reach, mentions, partQuery }: Search, id: number, file?: MatchedFile): Scored<PartRow>[] {
  const pieces = reach.parts(id);
  if (pieces.length === 0) return [];
  const parts = file?.parts ?? matchedPartsOf(reach, id, partQuery, []);
  return MODELS.parts.score(partRowsOf(pieces, parts, mentions.get(id)));
}

/** The code that leads before any model has a say: by its words, by being named, and by similar commits. */
function leadersOf(search: Search): Weighted[] {
  const values = new Map(search.byWords.code.map(({ id, weight }) => [id, { value: weight }]));
  const add = (id: number, value: number) => values.set(id, { value: (values.get(id)?.value ?? 0) + value });
  for (const { id, weight } of search.bySimilarCommits.code) add(id, 0.4 * weight);
  for (const [id, { share, isModule }] of search.mentions) add(id, share * (isModule ? 0.15 : 0.4));
  return bestOf(search, values, 'code', LENDERS);
}

/** The sort is stable, and the files come in the order of their identifiers. */
function likeliestFirst<Row>(rows: Scored<Row>[]): Scored<Row>[] {
  return rows.sort((left, right) => right.chance - left.chance);
}
