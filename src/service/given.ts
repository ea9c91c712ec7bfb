// A library caller's own selection, as the entries that `spend` takes. Its sentences come out of `spend` unchanged.
import { linked } from '../lookup/graph.js';
import type { Candidate, Selection } from '../model/answer.js';
import { groupBy } from '../model/collections.js';
import { type Entry, type Evidence, type Gathered, newEntry, type Role } from '../model/evidence.js';
import { kindOf, withoutPart } from '../model/identifier.js';
import type { Piece, Snapshot } from '../model/snapshot.js';
import { LINKS, TIER_RANK } from '../model/vocabulary.js';
import type { Supersedes } from './options.js';

export function gatheredFrom(
  snapshot: Snapshot,
  selection: Selection,
  seeds: string[],
  supersedes: Supersedes,
): Gathered {
  const given = [...selection.candidates.values()].map((candidate) => ({
    candidate,
    indexed: snapshot.piece(candidate.uri),
  }));
  const wholes = groupBy(
    given.filter(({ indexed }) => indexed && !indexed.lines),
    ({ candidate }) => candidate.path,
  );
  const onlyPointingAt = new Map(seeds.map((uri) => [uri, onlyPointingAtSeed(snapshot, uri)]));

  /** One that is not in the index is taken for the same text as another at its path. */
  const madeUp = ({ uri, path, lines, facts }: Candidate): Pick<Piece, 'hash' | 'bytes'> => {
    const [whole, other] = (!lines && wholes.get(path)) || [];
    const hash = !path ? uri : whole && !other ? whole.indexed!.hash : `${path}\0${lines}`;
    return { hash, bytes: Number(facts?.bytes) || 0 };
  };
  const roleOf = ({ uri, discovered_by }: Candidate, id: number): Role => {
    // A seed may be offered as some of its lines, as a long thread's opening post is.
    const isPartOfSeed =
      onlyPointingAt.has(withoutPart(uri)) && discovered_by.some(({ selector }) => selector === 'seed');
    if (onlyPointingAt.has(uri) || isPartOfSeed) return 'seed';
    const isDeclared = discovered_by.some(
      ({ selector, via }) => selector === 'relation' && onlyPointingAt.get(via ?? '')?.has(id) === false,
    );
    return isDeclared ? 'declared' : 'reached';
  };

  const entries = given.map(({ candidate, indexed }): Entry => {
    const { uri, kind, title, path, status, facts, lines, relevance, depth } = candidate;
    const { hash, bytes } = indexed ?? madeUp(candidate);
    const { id = -1, hash: wholeHash = hash } = indexed?.object ?? {};
    const object = { id, uri: withoutPart(uri), kind, title, path, status, facts, hash: wholeHash, bytes };
    return {
      ...newEntry(
        { offset: 0, symbolBytes: 0, withinBytes: 0, ...indexed, uri, hash, bytes, object, lines },
        TIER_RANK[candidate.tier],
      ),
      relevance,
      depth,
      role: roleOf(candidate, id),
      isHad: candidate.already_had === true,
      evidence: candidate.discovered_by.map(
        ({ reason, ...route }): Evidence => ({ ...route, cause: { kind: 'given', reason } }),
      ),
      given: candidate,
    };
  });
  return {
    seeds: [...new Set(seeds)].map((uri) => ({ uri, kind: selection.candidates.get(uri)?.kind ?? kindOf(uri) })),
    entries,
    supersedes: supersedes instanceof Map ? supersedes : new Map(Object.entries(supersedes)),
    unresolved: selection.unresolved,
    notices: selection.diagnostics.map((diagnostic) => ({ code: 'given', diagnostic })),
  };
}

/** The neighbours that a seed does not itself declare. The direction is read from the graph, since a discovery lacks it. */
function onlyPointingAtSeed(snapshot: Snapshot, uri: string): Set<number> {
  const seed = snapshot.piece(uri)?.object.id;
  const along = (forward: boolean) =>
    LINKS.flatMap((link, code) => (seed !== undefined && link.forward === forward ? linked(snapshot, seed, code) : []));
  const declared = new Set(along(true));
  return new Set(along(false).filter((id) => !declared.has(id)));
}
