import { estimateTokens } from '../../../model/answer.js';
import type { Lines } from '../../../model/identifier.js';
import type { IndexedObject } from '../../../model/snapshot.js';
import { RELEVANCE, TIER_RANK } from '../../../model/vocabulary.js';
import { readThread } from '../../../text/thread.js';
import { type Collector, declaredBy } from '../collector.js';
import { usefulComments } from '../thread-excerpt.js';

/** The part of the budget that the issues among the seeds may take before their threads are cut. */
const THREAD_SHARE = 1 / 3;

/** Comments get this part of an issue's room even after a long opening post, unless that is over twice the room. */
const LEAST_COMMENT_SHARE = 0.25;

/** Below the opening post's, so that the post's reason heads the issue in the pack. */
const COMMENT_RELEVANCE = 0.99;

const asSeed = () => declaredBy('seed', RELEVANCE.seed, { kind: 'seed' });

export function selectSeeds(collector: Collector): void {
  const { seeds, budget_tokens, declared_only } = collector.task;
  const room = (THREAD_SHARE * budget_tokens) / seeds.filter(({ kind }) => kind === 'issue').length;
  for (const seed of seeds) {
    const isLong = !declared_only && seed.kind === 'issue' && estimateTokens(seed.bytes) > room;
    if (!isLong || !offerExcerpt(collector, seed, room))
      collector.offer(seed.id, asSeed(), TIER_RANK.task).isWhole = true;
  }
}

/** Offers the opening post and the best comments. False, with nothing offered, when no comment need go. */
function offerExcerpt(collector: Collector, seed: IndexedObject, room: number): boolean {
  const { reach } = collector;
  const comments = readThread(reach.text(reach.whole(seed.id)).toString());
  if (comments.length === 0) return false;
  const pieceAt = (lines: Lines) => reach.range(seed.id, lines)!;
  const opening = pieceAt([1, comments[0]!.lines[0] - 1]);
  const left = room - estimateTokens(opening.bytes);
  const tokens = left < -room ? 0 : Math.max(left, LEAST_COMMENT_SHARE * room);
  const kept = usefulComments(comments, tokens);
  if (kept.length === comments.length || estimateTokens(seed.bytes - opening.bytes) <= tokens) return false;

  collector.offerPiece(opening, [asSeed()], TIER_RANK.task);
  for (const { lines } of kept) {
    const evidence = declaredBy('seed', COMMENT_RELEVANCE, { kind: 'comment_on', from: seed });
    collector.offerPiece(pieceAt(lines), [evidence], TIER_RANK.task);
  }
  collector.notices.push({ code: 'thread_cut', seed, kept: kept.length, comments: comments.length });
  return true;
}
