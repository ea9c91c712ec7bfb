// Two plain methods on the same index, to show what devcontext's ranking adds.
import { estimateTokens } from '../model/answer.js';
import { FLAG, type WholeIndex } from '../model/snapshot.js';
import { COUNT_BITS, FIELD, MAX_COUNT, termOf } from '../text/terms.js';
import { Words } from '../text/words.js';
import type { Commit } from './history.js';
import { type Proposal, sourceAt } from './methods.js';

/** A baseline packs only source, so it gets the part of the budget that a real pack has for it at best. */
const BASELINE_SHARE = 0.8;

export const RECENT_COMMITS = 200;

/** Textbook BM25 (k1 1.2, b 0.75) over split identifiers, among the non-test source files. */
export function plainBm25(snapshot: WholeIndex, text: string, budget: number): Proposal {
  const { flags, words, byPath } = snapshot.catalog;
  const sources = byPath.filter((id) => flags[id]! & FLAG.implementation);
  const averageLength = sources.reduce((sum, id) => sum + words[id]!, 0) / sources.length;
  const scanned = new Words().scan(Buffer.from(text));
  const scores = new Map<number, number>();
  for (const hash of new Set(scanned.hashes.subarray(0, scanned.count))) {
    const postings = snapshot
      .postings(termOf(hash, FIELD.body))
      .filter((posting) => flags[posting >>> COUNT_BITS]! & FLAG.implementation);
    const idf = Math.log(1 + (sources.length - postings.length + 0.5) / (postings.length + 0.5));
    for (const posting of postings) {
      const [id, count] = [posting >>> COUNT_BITS, posting & MAX_COUNT];
      scores.set(
        id,
        (scores.get(id) ?? 0) + (idf * count) / (count + 1.2 * (0.25 + (0.75 * words[id]!) / averageLength)),
      );
    }
  }
  return wholeFiles(snapshot, scores, budget);
}

/** `earlier` are the commits before the work, newest first. */
export function mostChanged(snapshot: WholeIndex, earlier: Commit[], budget: number): Proposal {
  const counts = new Map<number, number>();
  for (const path of earlier.slice(0, RECENT_COMMITS).flatMap(({ paths }) => paths)) {
    const id = sourceAt(snapshot, path);
    if (id !== undefined) counts.set(id, (counts.get(id) ?? 0) + 1);
  }
  return wholeFiles(snapshot, counts, budget);
}

function wholeFiles(snapshot: WholeIndex, scores: Map<number, number>, budget: number): Proposal {
  const { uriRank, bytes } = snapshot.catalog;
  const ids = [...scores.keys()].sort(
    (left, right) => scores.get(right)! - scores.get(left)! || uriRank[left]! - uriRank[right]!,
  );
  let room = budget * BASELINE_SHARE;
  const fitting = ids.filter((id) => {
    const cost = estimateTokens(bytes[id]!);
    if (cost > room) return false;
    room -= cost;
    return true;
  });
  return {
    ranked: ids.map((id) => snapshot.paths.of(id)),
    packed: fitting.map((id) => ({ path: snapshot.paths.of(id) })),
  };
}
