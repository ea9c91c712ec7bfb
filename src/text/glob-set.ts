// Matches many patterns against many paths. Each glob is indexed by its rarest literal substring, and is tried only on
// paths that contain it. Both are compared in one Unicode form.
import { appendTo, groupBy } from '../model/collections.js';
import { composed } from '../model/paths.js';
import { compileTree, isGlob, literalsOf, type PathTest } from './glob.js';

/** Up to this many patterns, trying each costs less than looking them up. */
const FEW_PATTERNS = 8;

type Compile = (pattern: string) => PathTest;

/** A trie of literal texts. */
interface Node {
  next: Map<number, Node> | null;
  globs: string[] | null;
}

/** Gives the distinct patterns that match a path, in no order. `compile` is `compileTree` or `compileGlob`. */
export function patternsMatching(patterns: string[], compile: Compile = compileTree): (path: string) => string[] {
  const written = groupBy(new Set(patterns), composed);
  const { candidatesFor, matches } = lookupOf([...written.keys()], compile);
  return (given) => {
    const path = composed(given);
    const found: string[] = [];
    for (const pattern of candidatesFor(path)) if (matches(pattern, path)) found.push(...written.get(pattern)!);
    return found;
  };
}

export function anyPattern(patterns: string[], compile: Compile = compileTree): PathTest {
  const { candidatesFor, matches } = lookupOf(patterns.map(composed), compile);
  return (given) => {
    const path = composed(given);
    return candidatesFor(path).some((pattern) => matches(pattern, path));
  };
}

/** Gives the first item that has a pattern which matches a path. */
export function firstMatching<Item>(
  items: Item[],
  patternsOf: (item: Item) => string[],
): (path: string) => Item | undefined {
  const places = new Map<string, number>();
  for (const [place, item] of items.entries())
    for (const pattern of patternsOf(item)) if (!places.has(pattern)) places.set(pattern, place);
  const matching = patternsMatching([...places.keys()]);
  return (path) =>
    items[matching(path).reduce((first, pattern) => Math.min(first, places.get(pattern)!), items.length)];
}

/** The path itself, every directory above it, and the empty path of the root. */
export function pathAndAbove(path: string): string[] {
  const found = [path];
  for (let at = path.indexOf('/', 1); at >= 0; at = path.indexOf('/', at + 1)) found.push(path.slice(0, at));
  return path === '' ? found : [...found, ''];
}

function lookupOf(patterns: string[], compile: Compile) {
  const distinct = new Set(patterns);
  const tests = new Map<string, PathTest>();
  const matches = (pattern: string, path: string) =>
    (tests.get(pattern) ?? tests.set(pattern, compile(pattern)).get(pattern)!)(path);
  const all = [...distinct];
  if (all.length <= FEW_PATTERNS) return { candidatesFor: (_: string) => all, matches };

  const root = trieOf(byRarestLiteral(all.filter(isGlob)));
  const candidatesFor = (path: string) => {
    const found = new Set(root.globs);
    for (const plain of pathAndAbove(path)) if (distinct.has(plain)) found.add(plain);
    for (let start = 0; start < path.length; start++) {
      let node: Node | undefined = root;
      for (let at = start; node && at < path.length; at++) {
        node = node.next?.get(path.charCodeAt(at));
        if (node?.globs) for (const glob of node.globs) found.add(glob);
      }
    }
    return [...found];
  };
  return { candidatesFor, matches };
}

/** A glob without any literal text is filed under the empty one, which every path holds. */
function byRarestLiteral(globs: string[]): Map<string, string[]> {
  const alternatives = globs.flatMap((glob) => literalsOf(glob).map((literals) => ({ glob, literals })));
  const uses = new Map<string, number>();
  for (const { literals } of alternatives) for (const text of literals) uses.set(text, (uses.get(text) ?? 0) + 1);
  const filed = new Map<string, string[]>();
  for (const { glob, literals } of alternatives) {
    literals.sort((left, right) => uses.get(left)! - uses.get(right)! || right.length - left.length);
    appendTo(filed, literals[0] ?? '', glob);
  }
  return filed;
}

function trieOf(filed: Map<string, string[]>): Node {
  const root: Node = { next: null, globs: null };
  for (const [text, globs] of filed) {
    let node = root;
    for (let at = 0; at < text.length; at++) {
      const code = text.charCodeAt(at);
      node.next ??= new Map();
      node = node.next.get(code) ?? node.next.set(code, { next: null, globs: null }).get(code)!;
    }
    node.globs = globs;
  }
  return root;
}
