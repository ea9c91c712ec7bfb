// What the request names. A seed is never dropped, so an issue with a long thread is a seed only with its best comments.
import { estimateTokens } from '../../../model/answer.js';
import type { Lines } from '../../../model/identifier.js';
import type { IndexedObject } from '../../../model/snapshot.js';
import { RELEVANCE, TIER_RANK } from '../../../model/vocabulary.js';
import { isMaintainer, type PlacedComment, readThread } from '../../../text/thread.js';
import { THREADS } from '../../tuning.js';
import { type Candidates, declaredBy, tokensOf } from '../candidates.js';

/** Below the opening post's, so that the post's reason heads the issue in the pack. */
const COMMENT_RELEVANCE = 0.99;

const asSeed = () => declaredBy('seed', RELEVANCE.seed, { kind: 'seed' });

export function selectSeeds(candidates: Candidates): void {
  const { seeds, seedParts, budget, declaredOnly, isBrief } = candidates.policy;
  for (const { object } of seedParts) candidates.worksOn.push({ object, isDeclared: true });
  const room = (THREADS.share * budget) / seeds.filter(({ kind }) => kind === 'issue').length;
  for (const seed of seeds) {
    const isLong = !declaredOnly && !isBrief && seed.kind === 'issue' && estimateTokens(seed.bytes) > room;
    if (!isLong || !offerExcerpt(candidates, seed, room))
      candidates.offer(seed.id, asSeed(), 'seed', TIER_RANK.task).staysWhole = true;
  }
}

/** Offers the opening post and the best comments. False, with nothing offered, when no comment need go. */
function offerExcerpt(candidates: Candidates, seed: IndexedObject, room: number): boolean {
  const { snapshot } = candidates;
  const comments = readThread(snapshot.text(snapshot.whole(seed.id)).toString());
  if (comments.length === 0) return false;
  const pieceAt = (lines: Lines) => snapshot.range(seed.id, lines)!;
  const opening = pieceAt([1, comments[0]!.lines[0] - 1]);
  const left = room - estimateTokens(opening.bytes);
  // Comments get their least part even after a long opening post, unless that is over twice the room.
  const tokens = left < -room ? 0 : Math.max(left, THREADS.leastComments * room);
  const kept = usefulComments(comments, tokens);
  if (kept.length === comments.length || estimateTokens(seed.bytes - opening.bytes) <= tokens) return false;

  candidates.offer(opening, asSeed(), 'seed', TIER_RANK.task);
  for (const { lines } of kept) {
    const evidence = declaredBy('seed', COMMENT_RELEVANCE, { kind: 'comment_on', from: seed });
    candidates.offer(pieceAt(lines), evidence, 'seed', TIER_RANK.task);
  }
  candidates.notices.push({ code: 'thread_cut', seed, kept: kept.length, comments: comments.length });
  return true;
}

/** Each is a sign that a comment helps to do the work: code, a file or a symbol, a reference, a finding. */
const SIGNS = [
  /```|~~~|^ {4}\S/m,
  /`[^`\n]{1,200}`|\w[/.]\w{1,80}\.[a-z]{1,4}\b|[a-z]_[a-z]|[a-z]{2}[A-Z][a-z]|\w\(\)/,
  /#\d|\/(?:pull|commit|blob|issues|merge_requests)\/|\b[\da-f]{7,40}\b/,
  /\b(?:because|caused?|fix(?:e[ds])?|workaround|repro(?:duce[ds]?)?|regress(?:ion|ed)|bisect(?:ed)?|should|instead)\b/i,
];

const CHATTER =
  /\+1|👍|\b(?:me too|same (?:here|issue|problem)|any (?:updates?|news|progress|eta)|bump|thanks?|thank you|following)\b/i;

/** In characters. A longer comment says something besides its thanks. */
const LONGEST_CHATTER = 200;

/** The comments that fit in `tokens`, in the thread's order. Maintainers' have first call, and chatter has none. */
function usefulComments(comments: PlacedComment[], tokens: number): PlacedComment[] {
  const ranked = comments
    .map((comment, at) => ({ comment, at, ...worthOf(comment) }))
    .filter(({ isNoise }) => !isNoise)
    // Of two that are alike, the later one knows more.
    .sort((left, right) => right.standing - left.standing || right.signs - left.signs || right.at - left.at);
  const kept = new Set<PlacedComment>();
  const said = new Set<string>();
  let room = tokens;
  for (const { comment } of ranked) {
    const cost = tokensOf(comment);
    if (cost > room || said.has(comment.text)) continue;
    room -= cost;
    kept.add(comment);
    said.add(comment.text);
  }
  return comments.filter((comment) => kept.has(comment));
}

function worthOf(comment: PlacedComment): { standing: number; signs: number; isNoise: boolean } {
  const { roles } = comment;
  // What it quotes from another comment is not its own.
  const text = comment.text.replace(/^>.*\n/gm, '');
  const signs = SIGNS.filter((sign) => sign.test(text)).length;
  const isChatter = signs === 0 && text.length <= LONGEST_CHATTER && (CHATTER.test(text) || !/\p{L}/u.test(text));
  const isInvolved = roles.includes('reporter') || roles.includes('contributor');
  return {
    standing: isMaintainer(comment) && !isChatter ? 1 : 0,
    signs: isChatter ? -1 : signs + Number(isInvolved),
    isNoise: roles.includes('bot') || (isChatter && !isMaintainer(comment)),
  };
}
