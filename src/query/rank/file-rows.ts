// A file's matches, added up, and what the files around it lend it.
import { descending } from '../../model/order.js';
import { directoryOf } from '../../model/paths.js';
import { collectionOf, FLAG } from '../../model/snapshot.js';
import { FIELD, subjectOf, subjectTerm } from '../../text/terms.js';
import { Words } from '../../text/words.js';
import type { Reach } from '../reach/reach.js';
import type { Weighted } from '../retrieve/retrieval.js';
import { type Lent, lend } from './best.js';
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

/** Values by object id, from the files of another role that rank best. */
export interface Lenders {
  /** Changed with them. */
  changedWith: Map<number, Lent>;
  /** Named after them, as a test is after its source. */
  namesakes: Map<number, Lent>;
  best: Weighted[];
}

export interface FileRow extends MatchedFile {
  snapshot: Reach;
  sums: FileSums;
  isData: boolean;
  isGenerated: boolean;
  /** The share of the words of its name that the intent has. */
  nameCovered: number;
  /** The BM25 of its best parts, best first. */
  bestParts: number[];
  code: Lenders;
  tests: Lenders;
  /** The weight of the best code files in its directory. */
  beside: number;
}

const BEST_PARTS = 5;

/** How many of the best files of one role lend weight to others. */
export const LENDERS = 4;

export function fileRowsOf(snapshot: Reach, files: MatchedFile[], lenders: Pick<FileRow, 'code' | 'tests'>): FileRow[] {
  const { catalog } = snapshot;
  const leaders = lenders.code.best.map(({ id, weight }) => ({
    id,
    weight,
    directory: directoryOf(snapshot.paths.of(id)),
  }));
  return files.map((file) => {
    const { id, path, matches, parts, mention, similar } = file;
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
      code: lenders.code,
      tests: lenders.tests,
      snapshot,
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
export function lendersOf(snapshot: Reach, best: Weighted[], namesakesAmong?: 'code' | 'test'): Lenders {
  const lenders: Lenders = { best: best.slice(0, LENDERS), changedWith: new Map(), namesakes: new Map() };
  for (const { id: lender, weight } of lenders.best) {
    for (const { id, cosine } of snapshot.ask('companions', lender))
      lend(lenders.changedWith, id, weight * cosine, lender);
    if (!namesakesAmong) continue;
    const { ids } = snapshot.ask('fewHolders', subjectTerm(snapshot.paths.of(lender), namesakesAmong));
    for (const id of ids) lend(lenders.namesakes, id, weight / Math.sqrt(ids.length), lender);
  }
  return lenders;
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
