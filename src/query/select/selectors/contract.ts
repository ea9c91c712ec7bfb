import { groupBy } from '../../../model/collections.js';
import type { Area } from '../../../model/snapshot.js';
import { RELEVANCE } from '../../../model/vocabulary.js';
import { globBase, isGlob } from '../../../text/glob.js';
import { patternsMatching } from '../../../text/glob-set.js';
import { type Collector, declaredBy } from '../collector.js';

/** The rule is declared, but that the work touches its files is a guess. */
const INFERRED_CONFIDENCE = 0.7;

export function selectContracts(collector: Collector): void {
  const { reach, task } = collector;
  const { byPattern, patternsOver } = governorsOf(reach.ask('areas', 'governs'));
  if (byPattern.size === 0) return;
  const offered = new Set<number>();
  const matched = new Set<string>();
  const offerOver = (path: string, offer: (id: number) => void) => {
    const patterns = patternsOver(path).filter((pattern) => !matched.has(pattern));
    const nearestFirst = patterns
      .flatMap((pattern) => byPattern.get(pattern)!)
      .sort((left, right) => right.base.length - left.base.length || left.place - right.place);
    for (const { id, pattern } of nearestFirst) {
      matched.add(pattern);
      if (offered.has(id)) continue;
      offered.add(id);
      offer(id);
    }
  };

  // A scope may name a file that the work will create, so its own path counts too.
  for (const { pattern, via } of task.scopes) {
    const path = isGlob(pattern) ? globBase(pattern) : pattern;
    const offer = (id: number) =>
      collector.offer(
        id,
        declaredBy('contract', RELEVANCE.contract, { kind: 'governs', path, isInferred: false }, via),
      );
    if (path !== '') for (const spelling of [path, `${path}/`]) offerOver(spelling, offer);
  }
  for (const { object, isDeclared } of collector.worksOn) {
    offerOver(object.path, (id) => {
      const cause = { kind: 'governs', path: object.path, isInferred: !isDeclared } as const;
      collector.offer(id, {
        ...declaredBy('contract', RELEVANCE.contract, cause, object),
        confidence: isDeclared ? 1 : INFERRED_CONFIDENCE,
      });
    });
  }
}

/** The rules and contracts that govern paths. */
interface Governors {
  patternsOver(path: string): string[];
  /** `base` is the directory that holds all matches of the pattern, and `place` is the order by identifier. */
  byPattern: Map<string, (Area & { base: string; place: number })[]>;
}

const known = new WeakMap<readonly Area[], Governors>();

function governorsOf(areas: readonly Area[]): Governors {
  if (!known.has(areas)) {
    const governors = areas.map((area, place) => ({ ...area, place, base: globBase(area.pattern) }));
    const byPattern = groupBy(governors, ({ pattern }) => pattern);
    known.set(areas, { byPattern, patternsOver: patternsMatching([...byPattern.keys()]) });
  }
  return known.get(areas)!;
}
