import type { Found } from '../../model/evidence.js';
import type { Objects } from '../../model/snapshot.js';
import { RELEVANCE } from '../../model/vocabulary.js';
import type { Work } from '../task.js';
import { cutAt } from './already-had.js';
import { declaredBy } from './collector.js';

/** Adds the lines that are seeds, and takes them out of every other candidate, so that they are paid for once. */
export function withSeedParts(reach: Objects, { seedParts }: Work, candidates: Map<string, Found>): Map<string, Found> {
  if (seedParts.length === 0) return candidates;
  const others = [...candidates.values()].flatMap((found) => {
    const { id } = found.piece!.object;
    const named = seedParts.filter(({ object }) => object.id === id).map(({ lines }) => lines!);
    return named.length > 0 ? cutAt(reach, found, named, true).rest : found;
  });
  const seeds = seedParts.map((piece): Found => {
    const { uri, lines } = piece;
    const { kind, title, path, status, facts, hash } = piece.object;
    const evidence = [declaredBy('seed', RELEVANCE.seed, { kind: 'seed', lines })];
    const standing = { tier: 'task', relevance: RELEVANCE.seed, confidence: 1, depth: 0 } as const;
    return {
      uri,
      kind,
      title,
      ...standing,
      path,
      lines,
      status,
      facts: { ...facts, whole_hash: hash },
      evidence,
      piece,
    };
  });
  return new Map([...others, ...seeds].map((found) => [found.uri, found]));
}
