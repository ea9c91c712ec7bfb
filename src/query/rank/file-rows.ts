// A file's matches, added up, and what the files around it lend it.
import { descending } from '../../model/order.js';
import { directoryOf } from '../../model/paths.js';
import { collectionOf, FLAG } from '../../model/snapshot.js';
import { FIELD, subjectOf, subjectTerm } from '../../text/terms.js';
import { Words } from '../../text/words.js';
import type { Reach } from '../reach/reach.js';
import type { ChangedBySimilar, Weighted } from '../retrieve/retrieval.js';
import { added, type Lent, lend } from './best.js';
import type { MatchedFile } from './matched-files.js';

/** Each is a sum over the terms that the file holds. */
class FileSums {
  /** BM25 of its text, by each zone of the intent. */
  title = 0;
  prose = 0;
  code = 0;
  directory = 0;
  directoryTitle = 0;
  name = 0;
  /** How many of the words of its name the intent has. */
  nameWords = 0;
  symbolTitle = 0;
  /** The names that it defines, each divided among the files that do. */
  definesTitle = 0;
  definesProse = 0;
  definesPlainTitle = 0;
  literal = 0;
}

/** The files of one role that rank best, and by object id what they lend to those named after them. */
export interface Lenders {
  best: Weighted[];
  namesakes: Map<number, Lent>;
}

export interface FileRow extends MatchedFile {
  reach: Reach;
  sums: FileSums;
  isData: boolean;
  isGenerated: boolean;
  /** The share of the words of its name that the intent has. */
  nameCovered: number;
  /** The BM25 of its best parts, best first. */
  bestParts: number[];
  similar: ChangedBySimilar | undefined;
  /** Positions among the request's scopes. */
  within: number[];
  /** From the best code and tests that it has changed with, and from the best code that it is named after. */
  lent: Record<'changedWithCode' | 'changedWithTests' | 'namedAfterCode', Lent | undefined>;
  /** The weight of the best code files in its directory. */
  beside: number;
}

const BEST_PARTS = 5;

/** How many of the best files of one role lend weight to others. */
export const LENDERS = 4;

export function fileRowsOf(reach: Reach, files: MatchedFile[], lenders: Record<'code' | 'tests', Lenders>): FileRow[] {
  const { catalog } = reach;
  const leaders = lenders.code.best.map(({ id, weight }) => ({
    id,
    weight,
    directory: directoryOf(reach.paths.of(id)),
  }));
  const { code, tests } = lenders;
  const others = [...code.best, ...tests.best].map(({ id }) => id);
  const told = reach.ask('files', { ids: files.map(({ id }) => id), others });
  return files.map((file, at) => {
    const { id, path, matches, parts, mention } = file;
    const { similar, within, cosines } = told[at]!;
    const sums = sumsOf(file);
    const directory = directoryOf(path);
    const beside = leaders.filter((leader) => leader.id !== id && leader.directory === directory);
    // Fields are named one by one on a request's path: V8 is many times slower to spread an object and add to it.
    return {
      id,
      path,
      matches,
      parts,
      mention,
      similar,
      within,
      lent: {
        changedWithCode: lentBy(code.best, cosines),
        changedWithTests: lentBy(tests.best, cosines.slice(code.best.length)),
        namedAfterCode: code.namesakes.get(id),
      },
      reach,
      sums,
      isData: collectionOf(catalog, id) === 'data',
      isGenerated: (catalog.flags[id]! & FLAG.generated) !== 0,
      nameCovered:
        sums.nameWords && Math.min(1, sums.nameWords / (scanner.scan(Buffer.from(subjectOf(path))).count || 1)),
      bestParts: file.parts.sums
        .map(({ words }) => words)
        .sort(descending)
        .slice(0, BEST_PARTS),
      beside: beside.reduce((sum, { weight }) => sum + weight, 0),
    };
  });
}

/** `best` come best first. Only tests and code are named after each other. */
export function lendersOf(reach: Reach, best: Weighted[], namesakesAmong?: 'code' | 'test'): Lenders {
  const lenders: Lenders = { best: best.slice(0, LENDERS), namesakes: new Map() };
  if (!namesakesAmong) return lenders;
  for (const { id: lender, weight } of lenders.best) {
    const { ids } = reach.ask('fewHolders', subjectTerm(reach.paths.of(lender), namesakesAmong));
    for (const id of ids) lend(lenders.namesakes, id, weight / Math.sqrt(ids.length), lender);
  }
  return lenders;
}

function lentBy(lenders: Weighted[], cosines: number[]): Lent | undefined {
  let lent: Lent | undefined;
  for (const [at, { id, weight }] of lenders.entries())
    if (cosines[at]! > 0) lent = added(lent, weight * cosines[at]!, id);
  return lent;
}

const scanner = new Words();

function sumsOf({ matches }: MatchedFile): FileSums {
  const sums = new FileSums();
  for (const { term, field, holders, score } of matches) {
    if (field === FIELD.body) {
      sums.title += term.title * score;
      sums.prose += term.prose * score;
      sums.code += term.code * score;
    } else if (field === FIELD.directory) {
      sums.directory += term.weight * score;
      sums.directoryTitle += term.title * score;
    } else if (field === FIELD.name) {
      sums.name += term.weight * score;
      if (term.kind === 'word') sums.nameWords++;
    } else if (field === FIELD.symbol) {
      sums.symbolTitle += term.title * score;
    } else {
      const share = 1 / holders;
      if (field === FIELD.literal) sums.literal += share;
      else {
        sums[term.kind === 'name' ? 'definesTitle' : 'definesPlainTitle'] += share * term.title;
        if (term.kind === 'name') sums.definesProse += share * term.prose;
      }
    }
  }
  return sums;
}
