// The features of a source file and of a test file. `weights.json` has a weight for each name.
import { FLAG } from '../../model/snapshot.js';
import { FIELD } from '../../text/terms.js';
import type { Mention } from '../intent/locate.js';
import { FILE, type Files, type Leaders } from './files.js';
import { type Feature, matching, type Reason, relative, termsNamed } from './model.js';
import { fieldsOf } from './parts.js';

const [WORDS, PATH, DEFINES, LITERAL] = [
  fieldsOf(FIELD.body, FIELD.symbol),
  fieldsOf(FIELD.name, FIELD.directory),
  fieldsOf(FIELD.defines),
  fieldsOf(FIELD.literal),
];

export const mentioned = ({ frames, text }: Mention) =>
  matching({ kind: frames.length > 0 ? 'trace' : 'mention', text }, 'mentions');

const words = (files: Files, row: number) => matching({ kind: 'words', terms: files.spellingsIn(row, WORDS) });
const path = (files: Files, row: number) =>
  matching({ kind: 'path_words', terms: files.spellingsIn(row, PATH) }, 'path_words');
const defines = (files: Files, row: number) =>
  matching({ kind: 'defines', terms: files.spellingsIn(row, DEFINES) }, 'defines');
const literal = (files: Files, row: number) =>
  matching({ kind: 'literal', terms: files.spellingsIn(row, LITERAL).slice(0, 1) }, 'literal');
const named = ({ mentions }: Files, row: number) => mentioned(mentions[row]!);
const similar = (files: Files, row: number): Reason => ({
  selector: 'history',
  via: null,
  edge: 'similar_commits',
  cause: { kind: 'similar_commits', terms: termsNamed(files.search.similar.termsOf(byCommits(files, row)!.from)) },
});

const byCommits = ({ search, ids }: Files, row: number) => search.similar.supports.get(ids[row]!);

/** A feature whose value comes from the leading files. */
function supported(name: string, by: keyof Leaders, amount: 'sum' | 'largest'): Feature<Files> {
  return {
    name,
    isRelative: true,
    value: ({ leaders, ids }, row) => leaders[by].get(ids[row]!)?.[amount] ?? 0,
    reason({ search, leaders, ids }, row) {
      const { uri: via, path } = search.snapshot.object(leaders[by].get(ids[row]!)!.from);
      if (by !== 'namedAfterCode')
        return { selector: 'history', via, edge: 'changed_with', cause: { kind: 'changed_with', path } };
      return { selector: 'intent_match', via, edge: 'tested_by', cause: { kind: 'tests', path } };
    },
  };
}

const saturated = (value: number) => value / (value + 1);

/** Data is a collection with other statistics, so its scores are not measured against the code's at full value. */
const onOwnScale = (files: Files, row: number, column: number) =>
  files.sum(row, column) / (files.has(row, FLAG.implementation | FLAG.test) ? 1 : 2);

const SHARED: Feature<Files>[] = [
  relative('title_words', (files, row) => onOwnScale(files, row, FILE.title), words),
  relative('code_words', (files, row) => onOwnScale(files, row, FILE.code), words),
  { name: 'best_part', value: (files, row) => Math.log1p(onOwnScale(files, row, FILE.bestPart)), reason: words },
  relative('directory_words', (files, row) => files.sum(row, FILE.directory), path),
  relative('name_words', (files, row) => files.sum(row, FILE.name), path),
  {
    name: 'name_covered',
    value: (files, row) =>
      Math.min(1, files.sum(row, FILE.nameWords) / (files.catalog.nameWords[files.ids[row]!] || 1)),
    reason: path,
  },
  {
    name: 'named',
    value({ mentions }, row) {
      const mention = mentions[row];
      return mention && !mention.isModule && mention.frames.length === 0 ? mention.share : 0;
    },
    reason: named,
  },
  {
    name: 'innermost_frame',
    value({ mentions }, row) {
      const mention = mentions[row];
      return mention?.frames.length ? mention.share / (1 + mention.frames[0]!.depth) : 0;
    },
    reason: named,
  },
  { name: 'closest_commit', value: (files, row) => byCommits(files, row)?.largest ?? 0, reason: similar },
  supported('changed_with_code', 'changedWithCode', 'sum'),
  { name: 'peripheral', value: (files, row) => Number(files.has(row, FLAG.peripheral)) },
];

export const FILE_FEATURES: Feature<Files>[] = [
  ...SHARED,
  relative('best_parts', (files, row) => onOwnScale(files, row, FILE.bestParts), words),
  relative('symbol_title_words', (files, row) => files.sum(row, FILE.symbolTitle), words),
  {
    name: 'defines_title_name',
    value: (files, row) => saturated(2 * files.sum(row, FILE.definesTitle)),
    reason: defines,
  },
  { name: 'defines_prose_name', value: (files, row) => saturated(files.sum(row, FILE.definesProse)), reason: defines },
  {
    name: 'defines_title_word',
    value: (files, row) => saturated(2 * files.sum(row, FILE.definesPlainTitle)),
    reason: defines,
  },
  { name: 'literal', value: (files, row) => saturated(files.sum(row, FILE.literal) / 3), reason: literal },
  {
    name: 'module_in_title',
    value({ mentions }, row) {
      const mention = mentions[row];
      return mention?.isModule && mention.zone === 'title' ? mention.share : 0;
    },
    reason: named,
  },
  { name: 'any_similar_commit', value: (files, row) => Number(byCommits(files, row) !== undefined), reason: similar },
  relative('similar_commits', (files, row) => byCommits(files, row)?.sum ?? 0, similar),
  supported('changed_with_tests', 'changedWithTests', 'largest'),
  { name: 'supporting', value: (files, row) => Number(files.has(row, FLAG.supporting)) },
  { name: 'not_a_program', value: (files, row) => Number(!files.has(row, FLAG.program)) },
  { name: 'depth', value: ({ catalog, ids }, row) => Math.log(catalog.depth[ids[row]!]!) },
];

export const TEST_FEATURES: Feature<Files>[] = [
  ...SHARED,
  relative('prose_words', (files, row) => files.sum(row, FILE.prose), words),
  relative('directory_title_words', (files, row) => files.sum(row, FILE.directoryTitle), path),
  supported('tests_best', 'namedAfterCode', 'sum'),
];
