// The rules and contracts over the work, and the files that they import or link to.
import { importsOf, overrideOf, requiredReadingOf } from '../../../lookup/contracts.js';
import { groupBy } from '../../../model/collections.js';
import { type Entry, type Evidence, evidenceOf } from '../../../model/evidence.js';
import { remembered } from '../../../model/remembered.js';
import type { Snapshot } from '../../../model/snapshot.js';
import { isStale } from '../../../model/status.js';
import { isPolicyKind, RELEVANCE, TIER_RANK } from '../../../model/vocabulary.js';
import { globBase, isGlob } from '../../../text/glob.js';
import { patternsMatching } from '../../../text/glob-set.js';
import { Usage } from '../../search/shortlist.js';
import { type Candidates, declaredBy } from '../candidates.js';

/** The rule is declared, but that the work touches its files is a guess. */
const INFERRED_CONFIDENCE = 0.7;

/** Claude Code's manual has said both four and five. */
const MOST_HOPS = 5;
const MOST_LINKED = 2;

/** Against the relevance of the file that names it. */
const NAMED = { imported: 0.95, linked: 0.9 };

/** An `AGENTS.override.md` that is not empty replaces the `AGENTS.md` beside it, unless the work itself leads to that file. */
export function isOverridden({ snapshot, ranking, byObject }: Candidates, id: number): boolean {
  return (
    snapshot.catalog.tier[id] === TIER_RANK.governance &&
    overrideOf(snapshot, id) !== undefined &&
    !byObject.has(id) &&
    !ranking?.search.mentions.has(id)
  );
}

/** The areas of a role. `base` is the directory that holds all matches of a pattern, and `place` is the order by identifier. */
const governorsOf = remembered((snapshot: Snapshot, role: 'governs') => {
  const areas = snapshot.areas(role).map((area, place) => ({ ...area, place, base: globBase(area.pattern) }));
  const byPattern = groupBy(areas, ({ pattern }) => pattern);
  return { byPattern, patternsOver: patternsMatching([...byPattern.keys()]) };
});

export function selectContracts(candidates: Candidates): void {
  const { snapshot, policy } = candidates;
  const { byPattern, patternsOver } = governorsOf(snapshot, 'governs');
  if (byPattern.size === 0) return;
  const offered = new Set<number>();
  const matched = new Set<string>();
  const offerOver = (path: string, evidence: () => Evidence) => {
    const patterns = patternsOver(path).filter((pattern) => !matched.has(pattern));
    if (patterns.length === 0) return;
    const nearestFirst = patterns
      .flatMap((pattern) => byPattern.get(pattern)!)
      .sort((left, right) => right.base.length - left.base.length || left.place - right.place);
    for (const { id, pattern } of nearestFirst) {
      matched.add(pattern);
      if (!offered.has(id) && !isOverridden(candidates, id)) candidates.offer(id, evidence());
      offered.add(id);
    }
  };

  // A scope may name a file that the work will create, so its own path counts too.
  for (const { pattern, via } of policy.scopes) {
    const path = isGlob(pattern) ? globBase(pattern) : pattern;
    const evidence = () =>
      declaredBy('contract', RELEVANCE.contract, { kind: 'governs', path, isInferred: false }, via);
    if (path !== '') for (const spelling of [path, `${path}/`]) offerOver(spelling, evidence);
  }
  for (const { object, isDeclared } of candidates.worksOn) {
    offerOver(object.path, () => ({
      ...declaredBy(
        'contract',
        RELEVANCE.contract,
        { kind: 'governs', path: object.path, isInferred: !isDeclared },
        object,
      ),
      confidence: isDeclared ? 1 : INFERRED_CONFIDENCE,
    }));
  }
}

export function selectGovernance(candidates: Candidates): void {
  const { snapshot, policy } = candidates;
  for (const { id } of snapshot.areas('always')) {
    if (isOverridden(candidates, id)) continue;
    const { kind } = snapshot.object(id);
    const evidence = isPolicyKind(kind)
      ? declaredBy('governance', RELEVANCE.policy, { kind: 'policy', objectKind: kind })
      : declaredBy('governance', RELEVANCE.alwaysApplies, { kind: 'always_applies' });
    candidates.offer(id, evidence);
  }
  for (const { id } of policy.allBlockingRules ? snapshot.areas('blocking') : [])
    candidates.offer(id, declaredBy('governance', RELEVANCE.blockingRule, { kind: 'blocking_rule' }));
  selectImported(candidates);
  if (!policy.declaredOnly) selectLinked(candidates);
}

function selectImported(candidates: Candidates): void {
  const { snapshot } = candidates;
  const importsOfEntry = ({ piece }: Entry) => importsOf(snapshot, piece.object.id);
  let importers = candidates
    .wholesOf('context', 'rule')
    .filter((entry) => !isStale(entry.piece.object.status) && importsOfEntry(entry).length > 0);
  const seen = new Set(importers.map(({ piece }) => piece.object.id));
  const usage = new Usage(candidates.quotaFor(TIER_RANK.governance));
  for (let hop = 0; hop < MOST_HOPS; hop++) {
    importers = importers.flatMap((importer) =>
      importsOfEntry(importer).flatMap((id) =>
        !seen.has(id) && seen.add(id) && usage.take(snapshot.catalog.bytes[id]!)
          ? offerImported(candidates, importer, id)
          : [],
      ),
    );
  }
  candidates.capped('contract', TIER_RANK.governance, usage.refused);
}

function offerImported(candidates: Candidates, importer: Entry, id: number): Entry {
  const known = candidates.byObject.get(id) ?? [];
  const [first] = known;
  const evidence = namedBy(importer, NAMED.imported, null);
  if (first?.tier === TIER_RANK.governance && first.relevance >= evidence.weight) return first;
  // Code that the work is about stays code, in the parts that were chosen for the work.
  if (first?.tier === TIER_RANK.source && known.some(({ piece }) => piece.lines)) return first;
  const isClaimed = first && (first.tier === TIER_RANK.source || first.role !== 'inferred');
  // Imported prose is part of the rule that names it, and imported code only something to consult.
  const role = candidates.snapshot.catalog.tier[id] === TIER_RANK.source ? 'linked' : 'reached';
  return candidates.offer(id, evidence, role, isClaimed ? first.tier : TIER_RANK.governance);
}

function selectLinked(candidates: Candidates): void {
  const { snapshot, ranking } = candidates;
  let offered = 0;
  for (const contract of candidates.wholesOf('context').filter(({ tier }) => tier === TIER_RANK.governance)) {
    for (const id of requiredReadingOf(snapshot, contract.piece.object.id)) {
      // One that the work itself names or declares has a better claim than this.
      const isClaimed = ranking?.search.mentions.has(id) || (candidates.wholeOf(id)?.role ?? 'inferred') !== 'inferred';
      if (isClaimed || offered === MOST_LINKED) continue;
      offered++;
      candidates.offer(id, namedBy(contract, NAMED.linked, 'references'), 'linked', TIER_RANK.governance);
    }
  }
}

function namedBy(rule: Entry, factor: number, edge: string | null): Evidence {
  const from = rule.piece.object;
  return {
    ...declaredBy('contract', factor * rule.relevance, { kind: 'linked_from', from }, from),
    edge,
    depth: rule.depth + 1,
    confidence: Math.max(...evidenceOf(rule).map(({ confidence }) => confidence)),
  };
}
