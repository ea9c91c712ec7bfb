// The part of `intent_match` that is no code: documents, decisions and other issues, which BM25 alone ranks.
import { estimateTokens } from '../../../model/answer.js';
import { lazy } from '../../../model/collections.js';
import { strongerRole } from '../../../model/evidence.js';
import { collectionOf } from '../../../model/snapshot.js';
import { RELEVANCE, TIER_RANK, TIERS } from '../../../model/vocabulary.js';
import { isSubject } from '../../intent/locate.js';
import { contributionOf, matching, termsNamed } from '../../rank/model.js';
import type { Ranking } from '../../rank/rank.js';
import { eachMatch } from '../../search/bm25.js';
import { quotaOfObjects, Shortlist } from '../../search/shortlist.js';
import type { Term } from '../../search/terms.js';
import { INFERRED, QUOTAS } from '../../tuning.js';
import type { Candidates } from '../candidates.js';

/** It has every word that the project has ever used, and tells nothing of the next change. Plain words count only in capitals. */
const CHANGELOG =
  /(?:^|\/)(?:CHANGES|HISTORY|NEWS|RELEASES|[Cc]hange[Ll]og|CHANGELOG|[Rr]elease[-_ ]?[Nn]otes|RELEASE[-_]NOTES|whats[-_]?new)(?:[./][^/]*)?$/;

/** With no early stop, prose beside enough source must still match this well against the best. */
const LEAST_CROWDED_GRADE = 0.2;

/** When next to no code matches, a longer text than this must have half of the title's words. */
const UNMATCHED_PROSE_TOKENS = 250;

/** The documents, decisions and other issues that the intent names or matches. Tells whether there are any. */
export function offerProse(candidates: Candidates, { search }: Ranking): boolean {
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
  const isChangelog = (id: number) => catalog.tier[id] === TIER_RANK.knowledge && CHANGELOG.test(snapshot.paths.of(id));
  for (const id of search.prose)
    if (search.gradeOf(id) >= least && !isChangelog(id)) shortlists[catalog.tier[id]!]!.offer(id, search.gradeOf(id));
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
    // Of texts that merely match, a brief names only the rules.
    if (policy.isBrief && !mention && catalog.tier[id] !== TIER_RANK.governance) return;
    const isLong = estimateTokens(catalog.bytes[id]!) > UNMATCHED_PROSE_TOKENS;
    if (!mention && isLong && 2 * title.filter((term) => termsOf()[at]!.includes(term)).length < title.length) return;
    const entry = candidates.infer(snapshot.whole(id), RELEVANCE.inferred * search.gradeOf(id), () => {
      const terms = termsNamed(termsOf()[at]!);
      return [
        ...(mention ? [contributionOf(matching({ kind: 'mention', text: mention.text }, 'mentions'), 1)] : []),
        ...(terms.length > 0 ? [contributionOf(matching({ kind: 'words', terms }), mention ? 0.5 : 1)] : []),
      ];
    });
    if (!isSubject(mention) || entry.piece.object.kind !== 'document') return;
    // The work may be on the document itself, so it does not wait for what the code leaves.
    entry.tier = TIER_RANK.task;
    entry.role = strongerRole(entry.role, 'declared');
    entry.allowance = { tokens: INFERRED.documentShare * policy.budget, isHard: false };
  });
  return ids.length > 0;
}
