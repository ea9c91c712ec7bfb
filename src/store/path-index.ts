// Finds objects by path, on the catalog's path order.
import { appendTo } from '../model/collections.js';
import { asListed } from '../model/paths.js';
import type { Catalog, PathIndex } from '../model/snapshot.js';
import { globBase, isGlob } from '../text/glob.js';
import { patternsMatching } from '../text/glob-set.js';

/** The matches of this many globs are cached. */
const GLOBS_REMEMBERED = 256;

export class SortedPaths implements PathIndex {
  private readonly globMatches = new Map<string, Uint32Array>();

  constructor(
    private readonly catalog: Catalog,
    private readonly pathAt: (rank: number) => string,
    private readonly rankOf: (path: string) => number,
  ) {}

  of(id: number): string {
    return this.pathAt(this.catalog.pathRank[id]!);
  }

  all(): string[] {
    return [...new Set(Array.from(this.catalog.byPath, (_, rank) => this.pathAt(rank)))];
  }

  at(path: string): Uint32Array {
    return this.exactlyAt(this.listed(path));
  }

  under(patterns: string[]): Map<string, Uint32Array> {
    const found = new Map<string, Uint32Array>();
    const globs: string[] = [];
    for (const pattern of new Set(patterns)) {
      const file = pattern === '' ? null : this.at(pattern);
      const plain = file?.length ? file : this.below(pattern);
      const ids = plain.length > 0 || !isGlob(pattern) ? plain : this.globMatches.get(pattern);
      if (ids) found.set(pattern, ids);
      else globs.push(pattern);
    }
    if (globs.length === 0) return found;

    const matches = this.matchAll(globs);
    for (const glob of globs) {
      const ids = new Uint32Array(matches.get(glob) ?? []);
      if (this.globMatches.size >= GLOBS_REMEMBERED) this.globMatches.clear();
      this.globMatches.set(glob, ids);
      found.set(glob, ids);
    }
    return found;
  }

  /** Looks at each path once, however many globs there are. */
  private matchAll(globs: string[]): Map<string, number[]> {
    const { byPath, pathRank } = this.catalog;
    const ranges = [...new Set(globs.map(globBase))]
      .map((base) => this.below(base))
      .filter((ids) => ids.length > 0)
      .map((ids) => ({ first: pathRank[ids[0]!]!, count: ids.length }))
      .sort((left, right) => left.first - right.first);
    const globsOver = patternsMatching(globs);
    const matches = new Map<string, number[]>();
    let rank = 0;
    for (const { first, count } of ranges) {
      for (rank = Math.max(rank, first); rank < first + count; rank++)
        for (const glob of globsOver(this.pathAt(rank))) appendTo(matches, glob, byPath[rank]!);
    }
    return matches;
  }

  private below(directory: string): Uint32Array {
    return this.exactlyBelow(this.listed(directory));
  }

  private listed(path: string): string {
    return asListed(path, (one) => this.exactlyAt(one).length > 0 || this.exactlyBelow(one).length > 0);
  }

  private exactlyAt(path: string): Uint32Array {
    const { byPath } = this.catalog;
    const first = this.rankOf(path);
    // Most files hold one object, which saves the search for the end.
    for (let end = first; end < first + 2; end++)
      if (end === byPath.length || this.pathAt(end) !== path) return byPath.subarray(first, end);
    return byPath.subarray(first, this.rankOf(`${path}\0`));
  }

  private exactlyBelow(directory: string): Uint32Array {
    const { byPath } = this.catalog;
    // `0` is the character after `/`.
    return directory === '' ? byPath : byPath.subarray(this.rankOf(`${directory}/`), this.rankOf(`${directory}0`));
  }
}
