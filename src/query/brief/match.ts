// How sure the inference is. A softmax cannot tell that nothing fits, so this also looks at the raw evidence.
import type { Match } from '../../model/answer.js';
import { idf } from '../../text/statistics.js';
import type { Ranking } from '../rank/rank.js';
import type { QueryTerm } from '../retrieve/terms.js';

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

function matchSignsOf({ search: { terms, sources }, files, tests }: Ranking): MatchSigns {
  const weights = new Map<QueryTerm, number>();
  let all = 0;
  let known = 0;
  for (const term of terms) {
    if (term.kind !== 'word') continue;
    // Logs are full of the reporter's own names, so they count for little here.
    const weight = (3 * term.title + term.prose + term.code / 4) * idf(term.sourceHolders, sources + 1);
    weights.set(term, weight);
    all += weight;
    if (term.sourceHolders > 0 || term.isInPath) known += weight;
  }
  const leaders = [...files.slice(0, LEADERS), ...tests.slice(0, 1)].map(({ row }) => row);
  const held = leaders.map(({ matches }) =>
    [...new Set(matches.map(({ term }) => term))].filter((term) => weights.has(term)),
  );
  const inTitle = (some: Iterable<QueryTerm>) => [...some].filter(({ title }) => title > 0).length;
  const holdsTitle = held.some((own) => inTitle(own) >= Math.max(3, 0.8 * inTitle(weights.keys())));
  return {
    chance: (files[0] ?? tests[0])?.chance ?? 0,
    known: known / (all || 1),
    together: Math.max(0, ...held.map((own) => own.reduce((sum, term) => sum + weights.get(term)!, 0))) / (all || 1),
    words: Math.max(0, ...held.map((own) => own.length)),
    isNamed:
      holdsTitle ||
      leaders.some(({ mention, sums }) => mention?.share === 1 || sums.definesTitle >= 0.5 || sums.literal >= 3),
  };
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
