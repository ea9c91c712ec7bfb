// How sure the inference is. A softmax cannot tell that nothing fits, so this also looks at the raw evidence.
import type { Match } from '../../model/answer.js';
import { coarse, idf } from '../../text/statistics.js';
import { documentFrequency, isInCodePath, type Term } from '../search/terms.js';
import { FILE } from './files.js';
import type { Ranking } from './rank.js';

interface MatchSigns {
  /** The chance of the likeliest file. */
  chance: number;
  /** The share of the intent's words, weighted by how telling each is, that any code or test has. */
  known: number;
  /** The same share, in the one file that has most. */
  together: number;
  /** The most of the intent's words that one of the likeliest files has. */
  words: number;
  /** Whether the intent names one of the likeliest files, or something that one defines or says, or one has nearly all of the title. */
  isNamed: boolean;
}

const LEADERS = 5;

function matchSignsOf({ search: { terms, snapshot }, files, tests }: Ranking): MatchSigns {
  const { code, test, data } = snapshot.collections;
  const sources = coarse(code.objects + test.objects + data.objects);
  const weights = new Map<Term, number>();
  let [all, known, inTitle] = [0, 0, 0];
  for (const term of terms) {
    if (term.kind !== 'word') continue;
    const documents =
      documentFrequency(term, 'code') + documentFrequency(term, 'test') + documentFrequency(term, 'data');
    // Logs are full of the reporter's own names, so they count for little here.
    const weight = (3 * term.title + term.prose + term.code / 4) * idf(documents, sources);
    weights.set(term, weight);
    all += weight;
    if (term.title > 0) inTitle++;
    if (documents > 0 || isInCodePath(term)) known += weight;
  }
  const signs = {
    chance: (files[0] ?? tests[0])?.chance ?? 0,
    known: known / (all || 1),
    together: 0,
    words: 0,
    isNamed: false,
  };
  for (const { scored, row } of [...files.slice(0, LEADERS), ...tests.slice(0, 1)]) {
    const { table } = scored;
    const held = [...new Set(table.matches[row]!.map(({ term }) => term))].filter(({ kind }) => kind === 'word');
    signs.together = Math.max(signs.together, held.reduce((sum, term) => sum + weights.get(term)!, 0) / (all || 1));
    signs.words = Math.max(signs.words, held.length);
    signs.isNamed ||=
      held.filter(({ title }) => title > 0).length >= Math.max(3, 0.8 * inTitle) ||
      table.mentions[row]?.share === 1 ||
      table.sum(row, FILE.definesTitle) >= 0.5 ||
      table.sum(row, FILE.literal) >= 3;
  }
  return signs;
}

/** Any large file shares a few words with any sentence, so it takes many, or most of a short intent. */
const FEW_WORDS = 5;
const MANY_WORDS = 10;

export function matchOf(ranking: Ranking): Match {
  if (ranking.askedFor.length > 0) return ranking.askedFor.length === 1 ? 'strong' : 'fair';
  const { chance, known, together, words, isNamed } = matchSignsOf(ranking);
  if (chance === 0) return 'none';
  if (!isNamed) {
    if (known < 0.4) return words < MANY_WORDS ? 'none' : 'weak';
    const isTelling = words >= MANY_WORDS && chance >= 0.15;
    if (known < (isTelling ? 0.55 : 0.7) || together < (words <= FEW_WORDS ? 0.6 : 0.15)) return 'weak';
  }
  return chance >= 0.5 ? 'strong' : 'fair';
}
