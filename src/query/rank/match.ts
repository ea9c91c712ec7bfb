// How sure the inference is. A softmax over files cannot tell that nothing fits, so one more model gives the chance that
// the intent describes work on this code at all. It is fitted on real reports against decoys (see `eval/decoys.ts`).
import { coarse, idf } from '../../text/statistics.js';
import { FIELD } from '../../text/terms.js';
import type { Search } from '../search/search.js';
import { documentFrequency, isInCodePath, type Term } from '../search/terms.js';
import { FILE, type Files } from './files.js';
import type { Feature } from './model.js';

/** A share of the intent's words weighs each by how telling it is. All else is the most that one leading file has. */
export interface MatchSigns {
  /** The chance of the likeliest file. */
  chance: number;
  words: number;
  /** The share of the words that any source has, and the same of the title's. */
  known: number;
  titleKnown: number;
  /** The same shares in one file. */
  together: number;
  titleTogether: number;
  /** The share of the title that one file has in its path or its symbols. */
  titleInNames: number;
  /** How many of the words one file has, and how many of their runs, as an identifier or in a string. */
  wordsHeld: number;
  runsHeld: number;
  isNamed: number;
  defines: number;
  /** How many names and paths of the title and the prose are here, and how many are not. */
  namesFound: number;
  namesMissing: number;
  sources: number;
}

export function matchSignsOf(search: Search, leaders: { table: Files; row: number; chance: number }[]): MatchSigns {
  const { terms, snapshot, mentions, missing } = search;
  const { code, test, data } = snapshot.collections;
  const sources = coarse(code.objects + test.objects + data.objects);
  const rarities = new Map<Term, number>();
  let namesFound = 0;
  const known: Term[] = [];
  for (const term of terms) {
    if (term.kind === 'name' && term.title + term.prose > 0) namesFound++;
    if (term.kind !== 'word') continue;
    const documents =
      documentFrequency(term, 'code') + documentFrequency(term, 'test') + documentFrequency(term, 'data');
    // In a small repository every word that it has would look common, so some more files are assumed.
    rarities.set(term, idf(documents, sources + ASSUMED_FILES));
    if (documents > 0 || isInCodePath(term)) known.push(term);
  }
  for (const { zone, isModule } of mentions.values()) if (zone !== 'code' && !isModule) namesFound++;
  const sumsOf = (some: Iterable<Term>) => {
    let [all, title] = [0, 0];
    for (const term of some) {
      // Logs are full of the reporter's own names, so they count for little here.
      all += (3 * term.title + term.prose + term.code / 4) * rarities.get(term)!;
      title += term.title * rarities.get(term)!;
    }
    return { all, title };
  };
  const whole = sumsOf(rarities.keys());
  const sharesOf = (some: Iterable<Term>) => {
    const { all, title } = sumsOf(some);
    return { all: all / (whole.all || 1), title: title / (whole.title || 1) };
  };

  const held = leaders.map(({ table, row }) => {
    const [words, inNames, runs] = [new Set<Term>(), new Set<Term>(), new Set<Term>()];
    for (const { term, field } of table.matches[row]!) {
      if (term.kind === 'compound' || term.kind === 'phrase') runs.add(term);
      if (term.kind !== 'word') continue;
      words.add(term);
      if (field !== FIELD.body) inNames.add(term);
    }
    return { table, row, words, runs, shares: sharesOf(words), inNames: sharesOf(inNames).title };
  });
  const most = (read: (one: (typeof held)[number]) => number) => Math.max(0, ...held.map(read));
  const { all, title } = sharesOf(known);
  return {
    chance: leaders[0]?.chance ?? 0,
    words: rarities.size,
    known: all,
    titleKnown: title,
    together: most(({ shares }) => shares.all),
    titleTogether: most(({ shares }) => shares.title),
    titleInNames: most(({ inNames }) => inNames),
    wordsHeld: most(({ words }) => words.size),
    runsHeld: most(({ runs }) => runs.size),
    isNamed: most(({ table, row }) => table.mentions[row]?.share ?? 0),
    defines: most(({ table, row }) => 2 * table.sum(row, FILE.definesTitle) + table.sum(row, FILE.definesProse)),
    namesFound,
    namesMissing: missing.length,
    sources,
  };
}

const ASSUMED_FILES = 20;

/** The softmax has two rows: that the work is on this code, and that it is not, which scores nothing. */
export const MATCH_ROWS = [0, 1];

const sign = (name: string, read: (signs: MatchSigns) => number): Feature<MatchSigns> => ({
  name,
  value: (signs, row) => (row === 0 ? read(signs) : 0),
});

/** Near 1 for a few words, and near 0 for a paragraph. Any file has all of three common words, so signs mean less there. */
const shortness = ({ words }: MatchSigns) => Math.exp(-words / 12);

/** Hardly any fitting case has fewer sources. Among so few files, one that shares a single word is sure to be the likeliest. */
const SMALLEST_FITTED = 40;

const SIGNS = [
  sign('bias', () => 1),
  sign('chance', ({ chance, sources }) => chance * Math.min(1, sources / SMALLEST_FITTED)),
  sign('known', ({ known }) => known),
  sign('title_known', ({ titleKnown }) => titleKnown),
  sign('together', ({ together }) => together),
  sign('title_together', ({ titleTogether }) => titleTogether),
  sign('title_in_names', ({ titleInNames }) => titleInNames),
  sign('words_held', ({ wordsHeld }) => Math.log1p(wordsHeld)),
  sign('runs_held', ({ runsHeld }) => Math.log1p(runsHeld)),
  sign('named', ({ isNamed }) => isNamed),
  sign('defines', ({ defines }) => defines / (defines + 1)),
  sign('names_found', ({ namesFound }) => Math.log1p(namesFound)),
  sign('names_missing', ({ namesMissing }) => Math.log1p(namesMissing)),
  sign('sources', ({ sources }) => Math.log1p(Math.max(sources, SMALLEST_FITTED)) / 2),
];

export const MATCH_FEATURES: Feature<MatchSigns>[] = [
  ...SIGNS,
  ...SIGNS.map(({ name, value }) => sign(`short_${name}`, (signs) => shortness(signs) * value(signs, 0))),
  sign('only_missing_names', ({ namesFound, namesMissing }) => (namesFound === 0 ? namesMissing : 0)),
];
