// The selectors `intent_match` and `history`. They share one ranking, since their evidence adds up, and each says what
// it contributed.

import { piecesOf } from '../../../lookup/find.js';
import { hasAll } from '../../../lookup/had.js';
import { estimateTokens } from '../../../model/answer.js';
import { descendingOrder, rounded } from '../../../model/order.js';
import { overlap } from '../../../model/ranges.js';
import { qualifiedName } from '../../../model/records.js';
import { RELEVANCE, TIER_RANK } from '../../../model/vocabulary.js';
import { type Contribution, contributionOf, matching } from '../../rank/model.js';
import type { RankedFile, Ranking } from '../../rank/rank.js';
import { HEADING_TOKENS, INFERRED, QUOTAS } from '../../tuning.js';
import type { Candidates } from '../candidates.js';
import { offerDefinitions, type Taken } from './definitions.js';
import { offerProse } from './prose.js';

/** Relevance is compared at three decimals. */
const STEP = 0.001;

export function selectInferred(candidates: Candidates): void {
  const { ranking } = candidates;
  if (!ranking) return;
  offerAskedFor(candidates, ranking);
  offerSource(candidates, ranking);
  const hasProse = offerProse(candidates, ranking);
  if (ranking.files.length + ranking.tests.length === 0 && !hasProse)
    candidates.notices.push({ code: 'intent_unmatched' });
}

const MAX_ASKED_PARTS = 8;

/** Each definition's first part comes before the rest of any, and all before what is only likely. */
function offerAskedFor(candidates: Candidates, { askedFor }: Ranking): void {
  for (const [place, { id, definition }] of askedFor.entries()) {
    const reason = contributionOf(matching({ kind: 'defines', terms: [qualifiedName(definition)] }, 'defines'), 1);
    const pieces = piecesOf(candidates.snapshot, id).filter(({ lines }) => !lines || overlap(lines, definition.lines));
    for (const [at, piece] of pieces.slice(0, MAX_ASKED_PARTS).entries())
      candidates.infer(piece, RELEVANCE.inferred - STEP * (place + at * askedFor.length), () => [reason]);
  }
}

/** A part of a ranked file, or all of a small one, before it is known whether it will be offered. */
interface Likely {
  file: RankedFile;
  /** -1 for the whole. */
  part: number;
  tokens: number;
  /** That the work changes this very piece. */
  chance: number;
  relevance: number;
  /** Whether it is dense enough, or the best of the likeliest file or tests. */
  isWorthIt: boolean;
  isAssured: boolean;
}

const CODE_WORTH = { file: 0, part: 1 };

function offerSource(candidates: Candidates, ranking: Ranking): void {
  const { snapshot, policy } = candidates;
  const { maxCandidates, stopsEarly } = policy;
  const mostTokens = stopsEarly ? INFERRED.mostTokens[candidates.match!] : Infinity;
  const { source, tests: leastTests } = QUOTAS.leastObjects;
  const testCount = Math.min(maxCandidates ?? Infinity, Math.max(leastTests, source - ranking.files.length));
  const files = ranking.files
    .slice(0, maxCandidates ?? filesToFill(candidates, ranking))
    .map((file, place) => likelyIn(candidates, file, CODE_WORTH, place === 0 || !stopsEarly));
  const tests = ranking.tests
    .slice(0, testCount)
    .map((test, place) => likelyIn(candidates, test, INFERRED.testWorth, place === 0 || !stopsEarly));
  lead(files, 0);
  // One test comes right after the best piece of each of the two likeliest files.
  const ahead = Math.min(...files.slice(0, 2).map(([best]) => best!.relevance), RELEVANCE.inferred);
  lead(tests, files.length > 0 ? ahead - STEP : 0);

  const all = [...files, ...tests];
  const offered = descendingOrder(all.map(([best]) => best!.relevance)).slice(0, maxCandidates ?? undefined);
  candidates.capped('intent_match', TIER_RANK.source, ranking.files.length + ranking.tests.length - offered.length);
  const pieces: Likely[] = [];
  for (const at of offered) for (const piece of all[at]!) if (piece.isWorthIt) pieces.push(piece);

  let room = Math.min(mostTokens, candidates.tokensFor(TIER_RANK.source));
  const taken: Taken[] = [];
  const isOffered = new Set<Likely>();
  for (const at of descendingOrder(pieces.map(({ relevance }) => relevance))) {
    const likely = pieces[at]!;
    const { file, part, tokens, chance, relevance, isAssured } = likely;
    // What a poor match may take is a limit, where a quota is only enough.
    if (mostTokens === Infinity ? room <= 0 && !isAssured : tokens > room) continue;
    const piece = part < 0 ? snapshot.whole(file.id) : snapshot.part(file.id, part);
    if (!hasAll(policy.had, piece)) room -= tokens;
    candidates.infer(piece, relevance, () =>
      part < 0 ? file.reasons() : withFileReasons(ranking.partsOf(file.id).reasons(part), file.reasons()),
    );
    taken.push({ piece, chance });
    isOffered.add(likely);
  }
  candidates.capped('parts', TIER_RANK.source, pieces.length - taken.length);
  // Definitions come after the best part of each of the ten likeliest files.
  const leading = files.slice(0, 10).flatMap(([best]) => (isOffered.has(best!) ? best!.relevance : []));
  const ceiling = leading.length > 0 && Math.min(...leading);
  if (ceiling && mostTokens === Infinity && !policy.isBrief) offerDefinitions(candidates, taken, ceiling);
  for (const [best] of all
    .filter(([one]) => candidates.byObject.has(one!.file.id))
    .slice(0, INFERRED.filesWithContracts))
    candidates.worksOn.push({ object: snapshot.object(best!.file.id), isDeclared: false });
}

function filesToFill({ snapshot, policy }: Candidates, { files }: Ranking): number {
  let room = Math.max(QUOTAS.budgets * policy.budget, QUOTAS.leastSourceTokens);
  let count = 0;
  for (; count < files.length && (room > 0 || count < QUOTAS.leastObjects.source); count++)
    room -= Math.min(estimateTokens(snapshot.catalog.bytes[files[count]!.id]!), QUOTAS.tokensOfAFile);
  return count;
}

/** A file's densest piece, and then the others that are worth their tokens. */
function likelyIn(
  { snapshot, policy, ranking }: Candidates,
  file: RankedFile,
  worth: typeof CODE_WORTH,
  isAssured: boolean,
): Likely[] {
  const least = policy.stopsEarly ? INFERRED.leastDensity : 0;
  const parts = snapshot.partIndex(file.id);
  const chances = parts ? ranking!.partsOf(file.id).chances : [1];
  const tokensAt = (at: number) =>
    estimateTokens(parts ? parts.bytes(at) : snapshot.catalog.bytes[file.id]!) + HEADING_TOKENS;
  const densities = chances.map((chance, at) => (worth.part * file.chance * chance) / tokensAt(at));
  const likelyAt = (at: number, isAssured: boolean): Likely => ({
    file,
    part: parts ? at : -1,
    tokens: tokensAt(at),
    chance: file.chance * chances[at]!,
    relevance: relevanceOf(densities[at]!),
    isWorthIt: isAssured || densities[at]! >= least,
    isAssured,
  });
  let best = 0;
  for (let at = 1; at < densities.length; at++) if (densities[at]! > densities[best]!) best = at;
  densities[best]! += (worth.file * file.chance) / tokensAt(best);
  const pieces = [likelyAt(best, isAssured)];
  for (let at = 0; at < densities.length; at++)
    if (at !== best && densities[at]! >= least) pieces.push(likelyAt(at, false));
  return pieces;
}

function relevanceOf(density: number): number {
  const { top, none } = INFERRED.density;
  return Math.max(STEP, rounded(RELEVANCE.inferred * Math.min(1, Math.log(density / none) / Math.log(top / none))));
}

/** Raises the best piece of the likeliest file to `least`, and above all pieces of the others, which may be denser. */
function lead([first, ...others]: Likely[][], least: number): void {
  if (!first) return;
  const best = first[0]!;
  const highest = others.reduce((most, [one]) => Math.max(most, one!.relevance + STEP), least);
  best.relevance = rounded(Math.min(RELEVANCE.inferred, Math.max(best.relevance, highest)));
  for (const pieces of others)
    for (const piece of pieces) piece.relevance = Math.min(piece.relevance, rounded(best.relevance - STEP));
}

/** A file's reasons count this much against those that one of its parts has of its own. */
const FILE_REASON_SHARE = 0.8;

function withFileReasons(own: Contribution[], ofFile: Contribution[]): Contribution[] {
  const all = own.slice();
  for (const { selector, via, edge, cause, share } of ofFile) {
    if (own.some((one) => one.selector === selector && one.edge === edge)) continue;
    all.push({
      selector,
      via,
      edge,
      cause: { kind: 'of_file', cause },
      share: own.length > 0 ? share * FILE_REASON_SHARE : share,
    });
  }
  return all;
}
