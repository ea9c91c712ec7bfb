// Each issue's likeliest overlaps, without comparing every pair.
import { appendTo } from '../model/collections.js';
import { descendingOrder } from '../model/order.js';
import { type Footprint, type Overlap, overlapOf, sharedFiles } from '../model/plan.js';

const LISTED = 10;
const LEAST_CHANCE = 0.01;

/** Of those that may change a file, only the likeliest can be among anyone's ten. So a file that all name costs no more. */
const MOST_BY_FILE = 32;

/** Likeliest first. */
export function overlapsAmong(work: { id: string; footprint: Footprint }[]): Overlap[] {
  const byFile = new Map<string, { at: number; chance: number }[]>();
  for (const [at, { footprint }] of work.entries())
    for (const [path, chance] of footprint) appendTo(byFile, path, { at, chance });
  for (const holders of byFile.values()) holders.sort((left, right) => right.chance - left.chance).splice(MOST_BY_FILE);

  const pairs = new Map<number, Overlap>();
  for (const [at, { footprint }] of work.entries()) {
    const sums = new Map<number, number>();
    for (const [path, chance] of footprint)
      for (const other of byFile.get(path)!)
        if (other.at !== at) sums.set(other.at, (sums.get(other.at) ?? 0) + chance * other.chance);
    const met = [...sums.keys()];
    const others = descendingOrder([...sums.values()])
      .slice(0, 2 * LISTED)
      .map((place) => met[place]!);
    const chances = others.map((other) => overlapOf(footprint, work[other]!.footprint));
    for (const place of descendingOrder(chances).slice(0, LISTED)) {
      const [first, second] = [Math.min(at, others[place]!), Math.max(at, others[place]!)];
      const key = first * work.length + second;
      if (chances[place]! < LEAST_CHANCE || pairs.has(key)) continue;
      pairs.set(key, {
        issues: [work[first]!.id, work[second]!.id],
        chance: Math.round(100 * chances[place]!) / 100,
        files: sharedFiles(work[first]!.footprint, work[second]!.footprint),
      });
    }
  }
  return [...pairs.values()].sort((left, right) => right.chance - left.chance);
}
