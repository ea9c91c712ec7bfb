// The features of a source file and of a test file. `weights.json` has a weight for each name.
import type { Cause } from '../../model/evidence.js';
import { fileTypeOf } from '../../text/file-types.js';
import { FIELD } from '../../text/terms.js';
import type { FileRow } from './file-rows.js';
import { type Feature, type Reason, relative } from './model.js';

const TERMS_NAMED = 3;

/** The first few spellings, without those that an earlier one holds. */
export function spellingsOf(spellings: string[]): string[] {
  const named: string[] = [];
  for (const spelling of spellings) {
    if (named.length === TERMS_NAMED) break;
    if (!named.some((one) => one.includes(spelling) && ` ${one} `.includes(` ${spelling} `))) named.push(spelling);
  }
  return named;
}

export const matching = (cause: Cause, edge: string | null = null): Reason => ({
  selector: 'intent_match',
  via: null,
  edge,
  cause,
});

function spelledIn({ matches }: FileRow, ...fields: number[]): string[] {
  return spellingsOf(matches.filter(({ field }) => fields.includes(field)).map(({ term }) => term.spelling));
}

const words = (row: FileRow) => matching({ kind: 'words', terms: spelledIn(row, FIELD.body, FIELD.symbol) });
const path = (row: FileRow) =>
  matching({ kind: 'path_words', terms: spelledIn(row, FIELD.name, FIELD.directory) }, 'path_words');
const defines = (row: FileRow) => matching({ kind: 'defines', terms: spelledIn(row, FIELD.defines) }, 'defines');
const literal = (row: FileRow) =>
  matching({ kind: 'literal', terms: spelledIn(row, FIELD.literal).slice(0, 1) }, 'literal');
export const mentioned = ({ mention }: Pick<FileRow, 'mention'>) =>
  matching({ kind: mention!.frames.length > 0 ? 'trace' : 'mention', text: mention!.text }, 'mentions');
const similar = ({ reach, similar }: FileRow): Reason => ({
  selector: 'history',
  via: null,
  edge: 'similar_commits',
  cause: { kind: 'similar_commits', terms: spellingsOf(reach.ask('commit', similar!.from)!.terms) },
});

/** A feature whose value another file lends. */
function lent(name: string, by: keyof FileRow['lent'], amount: 'value' | 'largest'): Feature<FileRow> {
  return {
    name,
    isRelative: true,
    value: (row) => row.lent[by]?.[amount] ?? 0,
    reason(row) {
      const { uri: via, path } = row.reach.object(row.lent[by]!.from);
      if (by !== 'namedAfterCode')
        return { selector: 'history', via, edge: 'changed_with', cause: { kind: 'changed_with', path } };
      return { selector: 'intent_match', via, edge: 'tested_by', cause: { kind: 'tests', path } };
    },
  };
}

const saturated = (value: number) => value / (value + 1);

/** Data is a collection with other statistics, so its scores are not measured against the code's at full value. */
const ownScale = (row: FileRow, value: number) => (row.isData ? value / 2 : value);

const PERIPHERAL =
  /(?:^|\/)(?:_?examples?|samples?|demos?|docs?|documentation|bench(?:es|marks?)?|scripts?|tools?|contrib|tutorials?|galler(?:y|ies)|website|fuzz\w*|dist|build|deprecated|legacy|extern(?:als?)?)\//i;
const SUPPORTING = /(?:^|\/)(?:tests?|testing|dependencies|deps|third.?party)\//i;
const ENTRY_POINT = /(?:^|\/)(?:index|mod|lib|main|__init__)\.\w+$/;

const SHARED: Feature<FileRow>[] = [
  relative('title_words', (row) => ownScale(row, row.sums.title), words),
  relative('code_words', (row) => ownScale(row, row.sums.code), words),
  { name: 'best_part', value: (row) => Math.log1p(ownScale(row, row.bestParts[0] ?? 0)), reason: words },
  relative('directory_words', ({ sums }) => sums.directory, path),
  relative('name_words', ({ sums }) => sums.name, path),
  { name: 'name_covered', value: ({ nameCovered }) => nameCovered, reason: path },
  {
    name: 'named',
    value: ({ mention }) => (mention && !mention.isModule && mention.frames.length === 0 ? mention.share : 0),
    reason: mentioned,
  },
  {
    name: 'innermost_frame',
    value: ({ mention }) =>
      (mention?.frames ?? []).reduce((best, { depth }) => Math.max(best, mention!.share / (1 + depth)), 0),
    reason: mentioned,
  },
  { name: 'closest_commit', value: (row) => row.similar?.largest ?? 0, reason: similar },
  lent('changed_with_code', 'changedWithCode', 'value'),
  { name: 'peripheral', value: (row) => Number(PERIPHERAL.test(row.path)) },
  { name: 'generated', value: ({ isGenerated }) => Number(isGenerated) },
];

export const FILE_FEATURES: Feature<FileRow>[] = [
  ...SHARED,
  relative(
    'best_parts',
    (row) =>
      ownScale(
        row,
        row.bestParts.reduce((sum, score) => sum + score, 0),
      ),
    words,
  ),
  relative('symbol_title_words', ({ sums }) => sums.symbolTitle, words),
  { name: 'defines_title_name', value: ({ sums }) => saturated(2 * sums.definesTitle), reason: defines },
  { name: 'defines_prose_name', value: ({ sums }) => saturated(sums.definesProse), reason: defines },
  { name: 'defines_title_word', value: ({ sums }) => saturated(2 * sums.definesPlainTitle), reason: defines },
  { name: 'literal', value: ({ sums }) => saturated(sums.literal / 3), reason: literal },
  {
    name: 'module_in_title',
    value: ({ mention }) => (mention?.isModule && mention.zone === 'title' ? mention.share : 0),
    reason: mentioned,
  },
  { name: 'any_similar_commit', value: (row) => Number(row.similar !== undefined), reason: similar },
  lent('changed_with_tests', 'changedWithTests', 'largest'),
  relative('beside_leaders', ({ beside }) => beside),
  { name: 'supporting', value: (row) => Number(SUPPORTING.test(row.path)) },
  { name: 'not_a_program', value: (row) => Number(fileTypeOf(row.path) !== 'program') },
  { name: 'entry_point', value: (row) => Number(ENTRY_POINT.test(row.path)) },
  { name: 'depth', value: (row) => Math.log(row.path.split('/').length) },
];

export const TEST_FEATURES: Feature<FileRow>[] = [
  ...SHARED,
  relative('prose_words', ({ sums }) => sums.prose, words),
  relative('directory_title_words', ({ sums }) => sums.directoryTitle, path),
  lent('tests_best', 'namedAfterCode', 'value'),
];
