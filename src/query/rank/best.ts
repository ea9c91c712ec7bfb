// The best few of the files that have some value.
import { type Collection, collectionOf, FLAG, type Objects } from '../../model/snapshot.js';
import type { Mention } from '../intent/locate.js';
import type { Weighted } from '../retrieve/retrieval.js';
import { Shortlist } from '../select/shortlist.js';

/** How many files each sign from history or from names brings in to be scored. */
const LENT = 8;

/** What decides which files take part. */
export interface Contest {
  snapshot: Objects;
  seeds: ReadonlySet<number>;
  mentions: Map<number, Mention>;
}

/** A seed is offered anyway, and a generated file only when it is named. */
export function competes({ snapshot, seeds, mentions }: Contest, id: number): boolean {
  return !seeds.has(id) && (!(snapshot.catalog.flags[id]! & FLAG.generated) || mentions.has(id));
}

export function bestOf(
  contest: Contest,
  values: Map<number, { value: number }>,
  collection: Collection,
  count = LENT,
): Weighted[] {
  const { catalog } = contest.snapshot;
  const shortlist = new Shortlist({ objects: count, tokens: 0, heaviest: 0 }, catalog);
  values.forEach(({ value }, id) => {
    if (collectionOf(catalog, id) === collection && competes(contest, id)) shortlist.offer(id, value / 100);
  });
  return relativeToFirst(shortlist);
}

/** Best first, each weighted against the very best. */
export function relativeToFirst(shortlist: Shortlist): Weighted[] {
  const scored = shortlist.scored();
  return scored.map(({ id, score }) => ({ id, weight: score / (scored[0]!.score || 1) }));
}

/** A value that an object has from elsewhere, and the file or the commit that gave the most of it. */
export interface Lent {
  value: number;
  largest: number;
  from: number;
}

export function lend(lent: Map<number, Lent>, id: number, value: number, from: number): void {
  const known = lent.get(id);
  if (!known) lent.set(id, { value, largest: value, from });
  else {
    known.value += value;
    if (value <= known.largest) return;
    known.largest = value;
    known.from = from;
  }
}
