// The selectors `intent_match` and `history`. They share one ranking, since their evidence adds up, and each says what
// it contributed.

import { piecesOf } from '../../../lookup/find.js';
import { hasAll } from '../../../lookup/had.js';
import { estimateTokens } from '../../../model/answer.js';
import { lazy } from '../../../model/collections.js';
import { descendingOrder, rounded } from '../../../model/order.js';
import { overlap } from '../../../model/ranges.js';
import { qualifiedName } from '../../../model/records.js';
import { collectionOf } from '../../../model/snapshot.js';
import { RELEVANCE, TIER_RANK, TIERS } from '../../../model/vocabulary.js';
import { type Contribution, contributionOf, matching, spellingsOf } from '../../rank/model.js';
import type { RankedFile, Ranking } from '../../rank/rank.js';
import { eachMatch } from '../../search/bm25.js';
import { quotaOfObjects, Shortlist } from '../../search/shortlist.js';
import type { Term } from '../../search/terms.js';
import { HEADING_TOKENS, INFERRED, QUOTAS } from '../../tuning.js';
import type { Candidates } from '../candidates.js';
import { offerDefinitions, type Taken } from './definitions.js';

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
  /** Whether it is dense enough, or the best of one of the first few files. */
  isWorthIt: boolean;
  isAssured: boolean;
}

const NEVER_STOP = { files: Infinity, tests: Infinity, tokens: Infinity };

function offerSource(candidates: Candidates, ranking: Ranking): void {
  const { snapshot, policy } = candidates;
  const { maxCandidates, stopsEarly } = policy;
  const stop = stopsEarly ? INFERRED.stop[candidates.match!] : NEVER_STOP;
  const { source, tests: leastTests } = QUOTAS.leastObjects;
  const testCount = Math.min(maxCandidates ?? Infinity, Math.max(leastTests, source - ranking.files.length));
  const files = ranking.files
    .slice(0, maxCandidates ?? filesToFill(candidates, ranking))
    .map((file, place) => likelyIn(candidates, file, 1, place < stop.files));
  const tests = ranking.tests
    .slice(0, testCount)
    .map((test, place) => likelyIn(candidates, test, INFERRED.worth.test, place < stop.tests));
  inFileOrder(files);
  for (const [place, [best]] of tests.slice(0, INFERRED.leadingTests).entries()) {
    const ahead = files[Math.min(place + 1, files.length - 1)]?.[0]?.relevance ?? 0;
    best!.relevance = Math.max(best!.relevance, rounded(ahead - STEP));
  }
  inFileOrder(tests);

  const all = [...files, ...tests];
  const offered = descendingOrder(all.map(([best]) => best!.relevance)).slice(0, maxCandidates ?? undefined);
  candidates.capped('intent_match', TIER_RANK.source, ranking.files.length + ranking.tests.length - offered.length);
  const pieces: Likely[] = [];
  for (const at of offered) for (const piece of all[at]!) if (piece.isWorthIt) pieces.push(piece);

  let room = Math.min(stop.tokens, candidates.tokensFor(TIER_RANK.source));
  const taken: Taken[] = [];
  const isOffered = new Set<Likely>();
  for (const at of descendingOrder(pieces.map(({ relevance }) => relevance))) {
    const likely = pieces[at]!;
    const { file, part, tokens, chance, relevance, isAssured } = likely;
    // What a poor match may take is a limit, where a quota is only enough.
    if (stop.tokens === Infinity ? room <= 0 && !isAssured : tokens > room) continue;
    const piece = part < 0 ? snapshot.whole(file.id) : snapshot.part(file.id, part);
    if (!hasAll(policy.had, piece)) room -= tokens;
    candidates.infer(piece, relevance, () =>
      part < 0 ? file.reasons() : withFileReasons(ranking.partsOf(file.id).reasons(part), file.reasons()),
    );
    taken.push({ piece, chance });
    isOffered.add(likely);
  }
  candidates.capped('parts', TIER_RANK.source, pieces.length - taken.length);
  // Definitions come after the best part of every file that may be among the first ten.
  const ceiling = files.slice(0, 10).findLast(([best]) => isOffered.has(best!))?.[0]?.relevance;
  if (ceiling && stop.tokens === Infinity) offerDefinitions(candidates, taken, ceiling);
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
  worth: number,
  isAssured: boolean,
): Likely[] {
  const least = policy.stopsEarly ? INFERRED.leastDensity : 0;
  const parts = snapshot.partIndex(file.id);
  const chances = parts ? ranking!.partsOf(file.id).chances : [1];
  const tokensAt = (at: number) =>
    estimateTokens(parts ? parts.bytes(at) : snapshot.catalog.bytes[file.id]!) + HEADING_TOKENS;
  const densities = chances.map(
    (chance, at) =>
      (worth * file.chance * chance * (parts?.isPreamble(at) ? INFERRED.worth.preamble : 1)) / tokensAt(at),
  );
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
  const pieces = [likelyAt(best, isAssured)];
  for (let at = 0; at < densities.length; at++)
    if (at !== best && densities[at]! >= least) pieces.push(likelyAt(at, false));
  return pieces;
}

function relevanceOf(density: number): number {
  const { top, none } = INFERRED.density;
  return Math.max(STEP, rounded(RELEVANCE.inferred * Math.min(1, Math.log(density / none) / Math.log(top / none))));
}

/** Raises each file's best piece above those of less likely files, which may be smaller, and so denser. */
function inFileOrder(files: Likely[][]): void {
  let below = 0;
  for (const [best] of files.toReversed()) {
    below = rounded(Math.max(best!.relevance, below + STEP));
    best!.relevance = below;
  }
  let ceiling: number = RELEVANCE.inferred;
  for (const pieces of files) {
    for (const piece of pieces) piece.relevance = Math.min(piece.relevance, ceiling);
    ceiling = Math.max(STEP, rounded(pieces[0]!.relevance - STEP));
  }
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

/** With no early stop, prose beside enough source must still match this well against the best. */
const LEAST_CROWDED_GRADE = 0.2;

/** When next to no code matches, a longer text than this must have half of the title's words. */
const UNMATCHED_PROSE_TOKENS = 250;

/** The documents, decisions and other issues that the intent names or matches. Tells whether there are any. */
function offerProse(candidates: Candidates, { search }: Ranking): boolean {
  const { snapshot, policy } = candidates;
  const { catalog } = snapshot;
  const { mentions, scores } = search;
  const { prose: few } = QUOTAS.leastObjects;
  const shortlists = TIERS.map(
    (_, tier) =>
      new Shortlist(
        policy.stopsEarly ? quotaOfObjects(policy.maxCandidates ?? few) : candidates.quotaFor(tier, few),
        catalog,
      ),
  );
  const least = candidates.isCrowded ? LEAST_CROWDED_GRADE : 0;
  for (const id of search.prose)
    if (search.gradeOf(id) >= least) shortlists[catalog.tier[id]!]!.offer(id, search.gradeOf(id));
  for (const [tier, { left }] of shortlists.entries()) candidates.capped('intent_match', tier, left);
  const named = [...mentions.keys()].filter((id) => collectionOf(catalog, id) === 'prose' && search.gradeOf(id) > 0);
  const ids = [...named, ...shortlists.flatMap((shortlist) => shortlist.ranked().map(({ id }) => id))];
  const termsOf = lazy(() => {
    const terms = ids.map((): Term[] => []);
    eachMatch(snapshot, scores.lists.prose, ids, (at, { term }) => terms[at]!.push(term));
    return terms;
  });

  // Grades are relative, so some text always has the best. `none` speaks only of code, and the work may be on a document.
  const isDoubtful = policy.stopsEarly && candidates.match === 'none';
  const title = isDoubtful ? search.terms.filter((term) => term.kind === 'word' && term.title > 0) : [];
  ids.forEach((id, at) => {
    const mention = mentions.get(id);
    const isLong = estimateTokens(catalog.bytes[id]!) > UNMATCHED_PROSE_TOKENS;
    if (!mention && isLong && 2 * title.filter((term) => termsOf()[at]!.includes(term)).length < title.length) return;
    candidates.infer(snapshot.whole(id), RELEVANCE.inferred * search.gradeOf(id), () => {
      const terms = spellingsOf(termsOf()[at]!);
      return [
        ...(mention ? [contributionOf(matching({ kind: 'mention', text: mention.text }, 'mentions'), 1)] : []),
        ...(terms.length > 0 ? [contributionOf(matching({ kind: 'words', terms }), mention ? 0.5 : 1)] : []),
      ];
    });
  });
  return ids.length > 0;
}
