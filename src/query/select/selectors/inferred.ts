// The selectors `intent_match` and `history`. They share one ranking, since their evidence adds up, and each says what
// it contributed.
import { estimateTokens } from '../../../model/answer.js';
import type { Cause } from '../../../model/evidence.js';
import { qualifiedName } from '../../../model/records.js';
import { RELEVANCE, TIER_RANK } from '../../../model/vocabulary.js';
import type { Contribution } from '../../rank/model.js';
import type { Ranking } from '../../rank/rank.js';
import { type RankedPiece, rankPieces, tokensOf } from '../../rank/relevance.js';
import { type Collector, inferredFrom } from '../collector.js';
import { allowance, ampleSource, MIN_SOURCES } from '../quota.js';
import { offerDefinitions } from './definitions.js';
import { offerProse } from './inferred-prose.js';

/** How many of the best inferred files bring in their directories' contracts. */
const FILES_WITH_CONTRACTS = 5;

const MIN_TESTS = 5;
const MAX_ASKED_PARTS = 8;

/** A file's reasons count this much against those that one of its parts has of its own. */
const FILE_REASON_SHARE = 0.8;

/** The least chance for each token at which a part is offered: a part of 500 tokens needs 1 in 400. */
const MIN_DENSITY = 5e-6;

/** By how sure the match is: how many files and tests have their best part offered anyway, and the most tokens. */
const STOP = {
  strong: { density: MIN_DENSITY, files: 5, tests: 3, tokens: Infinity },
  fair: { density: MIN_DENSITY, files: 8, tests: 3, tokens: Infinity },
  weak: { density: MIN_DENSITY, files: 5, tests: 2, tokens: 3400 },
  none: { density: MIN_DENSITY, files: 3, tests: 1, tokens: 1200 },
};
const NEVER_STOP = { density: 0, files: Infinity, tests: Infinity, tokens: Infinity };

export function selectInferred(collector: Collector): void {
  const { ranking } = collector;
  if (!ranking) return;
  offerAskedFor(collector, ranking);
  offerSource(collector, ranking);
  const hasProse = offerProse(collector, ranking);
  if (ranking.files.length + ranking.tests.length === 0 && !hasProse)
    collector.notices.push({ code: 'intent_unmatched' });
}

/** Each definition's first part comes before the rest of any, and all before what is only likely. */
function offerAskedFor(collector: Collector, { askedFor }: Ranking): void {
  const { reach } = collector;
  for (const [place, { id, definition }] of askedFor.entries()) {
    const [first, last] = definition.lines;
    const parts = reach.parts(id).filter(({ lines }) => lines![0] <= last && first <= lines![1]);
    const cause = { kind: 'defines', terms: [qualifiedName(definition)] } satisfies Cause;
    const reason = { selector: 'intent_match', via: null, edge: 'defines', cause, share: 1 } as const;
    for (const [at, piece] of (parts.length > 0 ? parts.slice(0, MAX_ASKED_PARTS) : [reach.whole(id)]).entries())
      collector.offerPiece(piece, inferredFrom([reason], RELEVANCE.inferred - 0.001 * (place + at * askedFor.length)));
  }
}

function offerSource(collector: Collector, ranking: Ranking): void {
  const { reach } = collector;
  const { max_candidates } = reach.settings;
  const count = {
    files:
      max_candidates ??
      filesToFill(
        ranking.files.map(({ row }) => reach.catalog.bytes[row.id]!),
        ampleSource(collector.task.budget_tokens),
      ),
    tests: Math.min(max_candidates ?? Infinity, Math.max(MIN_TESTS, MIN_SOURCES - ranking.files.length)),
  };
  const { files, tests } = rankPieces(ranking, count);
  const offered = [...files, ...tests]
    .sort((left, right) => right.pieces[0]!.relevance - left.pieces[0]!.relevance)
    .slice(0, max_candidates ?? undefined);
  collector.capped('intent_match', TIER_RANK.source, ranking.files.length + ranking.tests.length - offered.length);

  const stop = collector.stopsEarly ? STOP[collector.match!] : NEVER_STOP;
  const assured = new Set([...files.slice(0, stop.files), ...tests.slice(0, stop.tests)]);
  const pieces = offered.flatMap((one) =>
    one.pieces
      .map((ranked, place) => ({ ranked, file: one.file, isAssured: place === 0 && assured.has(one) }))
      .filter(({ ranked, isAssured }) => isAssured || ranked.density >= stop.density),
  );
  pieces.sort((left, right) => right.ranked.relevance - left.ranked.relevance);
  let room = Math.min(stop.tokens, allowance(collector, TIER_RANK.source));
  let left = 0;
  const taken: RankedPiece[] = [];
  for (const { ranked, file, isAssured } of pieces) {
    const tokens = tokensOf(ranked.piece);
    const hasRoom = stop.tokens === Infinity ? room > 0 || isAssured : tokens <= room;
    if (!hasRoom) left++;
    else {
      room -= tokens;
      const reasons = ranked.part ? withFileReasons(ranked.part.reasons(), file.reasons()) : file.reasons();
      collector.offerPiece(ranked.piece, inferredFrom(reasons, ranked.relevance));
      taken.push(ranked);
    }
  }
  collector.capped('parts', TIER_RANK.source, left);
  // Definitions come after the best part of every file that may be among the first ten.
  const ceiling = files.slice(0, 10).findLast(({ pieces }) => taken.includes(pieces[0]!))?.pieces[0]?.relevance;
  if (ceiling && stop.tokens === Infinity) offerDefinitions(collector, taken, ceiling);
  for (const { file } of [...files, ...tests]
    .filter(({ file }) => collector.hits.has(file.row.id))
    .slice(0, FILES_WITH_CONTRACTS))
    collector.worksOn.push({ object: reach.object(file.row.id), isDeclared: false });
}

/** A large file counts for this many tokens at most, since only some of its parts will be worth their place. */
const TOKENS_OF_A_FILE = 2000;

function filesToFill(sizes: number[], tokens: number): number {
  let count = 0;
  for (let room = tokens; count < sizes.length && (room > 0 || count < MIN_SOURCES); count++)
    room -= Math.min(estimateTokens(sizes[count]!), TOKENS_OF_A_FILE);
  return count;
}

function withFileReasons(own: Contribution[], ofFile: Contribution[]): Contribution[] {
  const others = ofFile.filter(
    ({ selector, edge }) => !own.some((one) => one.selector === selector && one.edge === edge),
  );
  const share = own.length > 0 ? FILE_REASON_SHARE : 1;
  return [
    ...own,
    ...others.map((one): Contribution => {
      const { selector, via, edge } = one;
      return { selector, via, edge, cause: { kind: 'of_file', cause: one.cause }, share: one.share * share };
    }),
  ];
}
