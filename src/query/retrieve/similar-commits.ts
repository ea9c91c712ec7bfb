// The commits whose messages resemble the intent, and the files that they changed.
import { lowerBound } from '../../model/order.js';
import type { History, Snapshot } from '../../model/snapshot.js';
import { coarse, idf } from '../../text/statistics.js';
import { COUNT_BITS, MAX_COUNT } from '../../text/terms.js';
import { type Lent, lend } from '../rank/best.js';
import type { ChangedBySimilar, FollowUps, SimilarCommit } from './retrieval.js';
import type { QueryTerm } from './terms.js';

const SIMILAR_COMMITS = 30;

/** BM25 among messages, most of which are one line. */
const K1 = 1;
const B = 0.5;
const TYPICAL_WORDS = 16;

/** A word in more than this share of the messages is not looked up, unless there are few. */
const MAX_SHARE = 0.1;

/** A term's postings among the messages, which are in the order of the commits. */
interface MessageList {
  term: QueryTerm;
  start: number;
  end: number;
}

export class SimilarCommits {
  /** By object id. The lenders are the commits' keys. */
  readonly lent = new Map<number, Lent>();
  private readonly lists: MessageList[];
  private readonly numbers = new Map<number, number>();
  private readonly changed: { commit: SimilarCommit; ids: Uint32Array }[] = [];

  /** `terms` come heaviest first. */
  constructor(
    private readonly snapshot: Snapshot,
    terms: QueryTerm[],
  ) {
    const { history } = snapshot;
    this.lists = listsOf(history, terms);
    const scores = scoresOf(history, this.lists);
    const best = bestOf(scores);
    for (const [place, number] of best.entries()) {
      const key = history.commitKeys[number]!;
      const similarity = scores[number]! / scores[best[0]!]!;
      const ties = place - best.findIndex((other) => scores[other] === scores[number]);
      const ids = history.changed.subarray(history.changeStarts[number], history.changeStarts[number + 1]);
      for (const id of ids) lend(this.lent, id, similarity ** 2 / Math.sqrt(ids.length), key);
      this.changed.push({ commit: { key, similarity, ties }, ids });
      this.numbers.set(key, number);
    }
  }

  changing(id: number): ChangedBySimilar | undefined {
    const lent = this.lent.get(id);
    if (!lent) return undefined;
    const commits = this.changed.filter(({ ids }) => ids.includes(id)).map(({ commit }) => commit);
    return { commits, largest: lent.largest, from: lent.from };
  }

  commit(key: number): ReturnType<FollowUps['commit']> {
    const number = this.numbers.get(key);
    if (number === undefined) return undefined;
    const { messagePostings } = this.snapshot.history;
    const held = this.lists.filter(({ start, end }) => {
      const at = start + lowerBound(end - start, (next) => messagePostings[start + next]! >>> COUNT_BITS < number);
      return at < end && messagePostings[at]! >>> COUNT_BITS === number;
    });
    const { hash, message, paths } = this.snapshot.commit(number);
    return { hash, message, paths, terms: held.map(({ term }) => term.spelling) };
  }
}

function listsOf({ messageTerms, messageStarts, messageWords }: History, terms: QueryTerm[]): MessageList[] {
  const longest = Math.max(100, MAX_SHARE * coarse(messageWords.length));
  const lists: MessageList[] = [];
  for (const term of terms) {
    if (term.kind !== 'word' && term.kind !== 'compound') continue;
    const at = lowerBound(messageTerms.length, (position) => messageTerms[position]! < term.hash);
    if (messageTerms[at] !== term.hash) continue;
    const list = { term, start: messageStarts[at]!, end: messageStarts[at + 1]! };
    if (coarse(list.end - list.start) <= longest) lists.push(list);
  }
  return lists;
}

function scoresOf({ messagePostings, messageWords }: History, lists: MessageList[]): Float64Array {
  const scores = new Float64Array(messageWords.length);
  for (const { term, start, end } of lists) {
    const weight = term.weight * idf(end - start, scores.length);
    for (let at = start; at < end; at++) {
      const commit = messagePostings[at]! >>> COUNT_BITS;
      const frequency = messagePostings[at]! & MAX_COUNT;
      scores[commit]! +=
        (weight * frequency) / (frequency + K1 * (1 - B + (B * messageWords[commit]!) / TYPICAL_WORDS));
    }
  }
  return scores;
}

/** Best first, and of equals the newer. */
function bestOf(scores: Float64Array): number[] {
  const best: number[] = [];
  for (let commit = 0, least = 0; commit < scores.length; commit++) {
    if (scores[commit]! <= least) continue;
    let at = best.length;
    for (; at > 0 && scores[best[at - 1]!]! < scores[commit]!; at--) best[at] = best[at - 1]!;
    best[at] = commit;
    if (best.length > SIMILAR_COMMITS) least = scores[best.pop()!]!;
  }
  return best;
}
