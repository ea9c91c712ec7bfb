import { appendTo } from '../../model/order.js';
import { directoryOf } from '../../model/paths.js';
import { perSnapshot, type Snapshot } from '../../model/snapshot.js';
import { RELEVANCE } from '../../model/vocabulary.js';
import { compileTree, globBase, isGlob, type PathTest } from '../../text/glob.js';
import { declaredBy, type Gathering } from '../gathering.js';

/** The rule is declared, but that the work touches its files is a guess. */
const INFERRED_CONFIDENCE = 0.7;

interface Governor {
  id: number;
  matches: PathTest;
}

/** By the directory that holds all that they can match, so that a path is tried only against those above it. */
const governorsOf = perSnapshot((snapshot) => {
  const byBase = new Map<string, Governor[]>();
  for (const { id, pattern } of snapshot.areas('governs'))
    appendTo(byBase, globBase(pattern), { id, matches: compileTree(pattern) });
  return byBase;
});

export function selectContracts(gathering: Gathering): void {
  const { snapshot, task } = gathering;
  if (governorsOf(snapshot).size === 0) return;
  const offered = new Set<number>();
  const offerOver = (path: string, offer: (id: number) => void) => {
    for (const governors of governorsAbove(snapshot, path)) {
      for (const { id, matches } of governors) {
        if (offered.has(id) || !matches(path)) continue;
        offered.add(id);
        offer(id);
      }
    }
  };

  // A scope may name a file that the work will create, so its own path counts too.
  for (const { pattern, via } of task.scopes) {
    const path = isGlob(pattern) ? globBase(pattern) : pattern;
    const offer = (id: number) =>
      gathering.offer(id, declaredBy('contract', RELEVANCE.contract, `It governs ${path}.`, via));
    if (path !== '') for (const spelling of [path, `${path}/`]) offerOver(spelling, offer);
  }
  for (const { object, isDeclared } of gathering.worksOn) {
    offerOver(object.path, (id) => {
      const reason = `It governs ${object.path}${isDeclared ? '' : ', which the work is likely to touch'}.`;
      gathering.offer(id, {
        ...declaredBy('contract', RELEVANCE.contract, reason, object),
        confidence: isDeclared ? 1 : INFERRED_CONFIDENCE,
      });
    });
  }
}

function governorsAbove(snapshot: Snapshot, path: string): Governor[][] {
  const byBase = governorsOf(snapshot);
  const found: Governor[][] = [];
  for (let directory = directoryOf(path); ; directory = directoryOf(directory)) {
    const governors = byBase.get(directory);
    if (governors) found.push(governors);
    if (directory === '') return found;
  }
}
