// What git history says: the commits whose messages resemble the intent.
import { Digest } from '../../model/digest.js';
import { lowerBound } from '../../model/order.js';
import type { Catalog, History } from '../../model/snapshot.js';
import { coarse, idf } from '../../text/statistics.js';
import { COUNT_BITS, MAX_COUNT } from '../../text/terms.js';
import { BM25, SEARCH } from '../tuning.js';
import type { Term } from './terms.js';

/** What a file gets from other files or from commits: the sum, and the one that gave the most. */
export interface Support {
  sum: number;
  largest: number;
  from: number;
}

export function support(supports: Map<number, Support>, id: number, value: number, from: number): void {
  const known = supports.get(id);
  if (!known) supports.set(id, { sum: value, largest: value, from });
  else {
    known.sum += value;
    if (value > known.largest) [known.largest, known.from] = [value, from];
  }
}

export interface SimilarCommit {
  /** In `History`. */
  number: number;
  /** Its score against the best one's. */
  similarity: number;
  changed: Uint32Array;
}

/** A term's postings among the messages, which are in the order of the commits. */
interface MessageList {
  term: Term;
  start: number;
  end: number;
}

export class SimilarCommits {
  /** Best first, and of equals the newer. */
  private readonly commits: SimilarCommit[];
  /** By object id. Each is `from` a commit's number. */
  readonly supports = new Map<number, Support>();
  private readonly lists: MessageList[];

  /** `terms` come heaviest first. */
  constructor(
    private readonly history: History,
    terms: Term[],
  ) {
    this.lists = listsOf(history, terms);
    const scores = scoresOf(history, this.lists);
    this.commits = bestOf(scores).map((number, _, [best]) => ({
      number,
      similarity: scores[number]! / scores[best!]!,
      changed: history.changed.subarray(history.changeStarts[number], history.changeStarts[number + 1]),
    }));
    for (const { number, similarity, changed } of this.commits)
      for (const id of changed) support(this.supports, id, similarity ** 2 / Math.sqrt(changed.length), number);
  }

  /** The less similar commits count only through the files that they support, which `supportDigests` covers. */
  addTo(digest: Digest): void {
    for (const { term } of this.lists) digest.number(term.hash);
    for (const { number, similarity, changed } of this.closest())
      digest.number(this.history.commitKeys[number]!).number(similarity).objectSet(changed);
  }

  supportDigests(catalog: Catalog): Map<number, number> {
    const digests = new Map<number, number>();
    for (const [id, { sum, largest, from }] of this.supports)
      digests.set(id, new Digest(catalog).number(sum).number(largest).number(this.history.commitKeys[from]!).value);
    return digests;
  }

  /** Best first. */
  closest(): SimilarCommit[] {
    return this.commits.filter(({ similarity }) => similarity >= SEARCH.closeCommit);
  }

  /** Those that a commit's message holds, heaviest first. */
  termsOf(commit: number): Term[] {
    const { messagePostings } = this.history;
    const held = this.lists.filter(({ start, end }) => {
      const at = start + lowerBound(end - start, (next) => messagePostings[start + next]! >>> COUNT_BITS < commit);
      return at < end && messagePostings[at]! >>> COUNT_BITS === commit;
    });
    return held.map(({ term }) => term);
  }
}

function listsOf({ messageTerms, messageStarts, messageWords }: History, terms: Term[]): MessageList[] {
  const longest = Math.max(100, SEARCH.commonInMessages * coarse(messageWords.length));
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

/** Kept from search to search. */
let messageScores = new Float64Array(0);

function scoresOf({ messagePostings, messageWords }: History, lists: MessageList[]): Float64Array {
  const { k1, b, typicalWords } = BM25.messages;
  if (messageScores.length !== messageWords.length) messageScores = new Float64Array(messageWords.length);
  const scores = messageScores.fill(0);
  for (const { term, start, end } of lists) {
    const weight = term.weight * idf(end - start, scores.length);
    for (let at = start; at < end; at++) {
      const commit = messagePostings[at]! >>> COUNT_BITS;
      const frequency = messagePostings[at]! & MAX_COUNT;
      scores[commit]! += (weight * frequency) / (frequency + k1 * (1 - b + (b * messageWords[commit]!) / typicalWords));
    }
  }
  return scores;
}

function bestOf(scores: Float64Array): number[] {
  const best: number[] = [];
  for (let commit = 0, least = 0; commit < scores.length; commit++) {
    if (scores[commit]! <= least) continue;
    let at = best.length;
    for (; at > 0 && scores[best[at - 1]!]! < scores[commit]!; at--) best[at] = best[at - 1]!;
    best[at] = commit;
    if (best.length > SEARCH.similarCommits) least = scores[best.pop()!]!;
  }
  return best;
}
