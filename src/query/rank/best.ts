// The best few of the files that have some value.
import { type Collection, collectionOf, FLAG, type ObjectColumns } from '../../model/snapshot.js';
import type { Mention } from '../intent/locate.js';
import type { Weighted } from '../retrieve/retrieval.js';
import { Shortlist } from '../select/shortlist.js';

/** How many files each sign from history or from names brings in to be scored. */
const LENT = 8;

/** What decides which files take part. */
export interface Contest {
  catalog: ObjectColumns;
  seeds: ReadonlySet<number>;
  mentions: Map<number, Mention>;
}

/** A seed is offered anyway, and a generated file only when it is named. */
export function competes({ catalog, seeds, mentions }: Contest, id: number): boolean {
  return !seeds.has(id) && (!(catalog.flags[id]! & FLAG.generated) || mentions.has(id));
}

export function bestOf(
  contest: Contest,
  values: Map<number, { value: number }>,
  collection: Collection,
  count = LENT,
): Weighted[] {
  const { catalog } = contest;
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

export function added(lent: Lent | undefined, value: number, from: number): Lent {
  if (!lent) return { value, largest: value, from };
  return value > lent.largest
    ? { value: lent.value + value, largest: value, from }
    : { value: lent.value + value, largest: lent.largest, from: lent.from };
}

export function lend(lent: Map<number, Lent>, id: number, value: number, from: number): void {
  lent.set(id, added(lent.get(id), value, from));
}
