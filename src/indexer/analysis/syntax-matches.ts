// Parses a text and runs its language's query, within a fixed amount of work. No tree outlives the call.
import type { Node, Parser, Query, QueryMatch } from '@vscode/tree-sitter-wasm';

export interface Grammar {
  newParser(): Parser;
  query(): Query;
}

/** Offsets in the text as a string. */
export interface Span {
  start: number;
  end: number;
}

export interface Match extends Span {
  /** The name of the pattern's outermost capture. */
  kind: string;
  pattern: number;
  name?: Span;
  declarator?: Span;
  owner?: Span;
  callee?: Span;
  bodyStart?: number;
}

/** Tree-sitter reports progress every hundred steps. Ordinary code takes one report for 100 to 200 characters. */
const MOST_REPORTS = 10_000;
const reportsFor = (text: string) => Math.min(MOST_REPORTS, 300 + text.length / 20);

/** The lexer's work is in no report, so it is bounded by how often it asks for more text: about 40 times the whole. */
const READ_LENGTH = 4096;
const MOST_READS = 20_000;
const readsFor = (text: string) => Math.min(MOST_READS, 200 + text.length / 100);

/** Definitions are near the root, and a query's cost grows with the square of the depth. */
const DEEPEST_DEFINITION = 40;

/** A query scans an error's children again for each of them, and reports none of that work. */
const MOST_LOOSE_TOKENS = 3000;

/** Asking about one node costs as much as searching this many characters. */
const CHARACTERS_PER_CALL = 50;

/** Takes the matches, the outer before the inner, and knows which are not worth searching inside. */
export interface MatchSink {
  add(match: Match): void;
  holdsOnlyLocals(match: Match): boolean;
}

/** False when the work runs out. */
export function findMatches(grammar: Grammar, text: string, sink: MatchSink): boolean {
  let reports = 0;
  let reads = 0;
  const isSpent = () => reports > reportsFor(text) || reads > readsFor(text);
  const progressCallback = () => {
    reports++;
    return isSpent();
  };
  const read = (index: number) => (++reads > readsFor(text) ? '' : text.slice(index, index + READ_LENGTH));

  const query = (node: Node, maxStartDepth: number) => {
    const matches = grammar.query().matches(node, { maxStartDepth, progressCallback }).map(plainMatch);
    for (const match of matches) sink.add(match);
    return matches;
  };
  // Most of a tree is the bodies of short functions. A query cannot skip them, so it is led down one node at a time.
  const search = (node: Node, depthLeft: number) => {
    const { startIndex, endIndex } = node;
    const isDense = depthLeft === 0 || endIndex - startIndex < CHARACTERS_PER_CALL * (1 + node.namedChildCount);
    const matches = query(node, isDense ? depthLeft : 0);
    if (isDense || matches.some((one) => one.start === startIndex && one.end === endIndex && sink.holdsOnlyLocals(one)))
      return;
    for (const child of node.namedChildren) if (!isSpent()) search(child!, depthLeft - 1);
  };

  // A new parser carries nothing over from a cancelled parse.
  const parser = grammar.newParser();
  const tree = parser.parse(read, null, { progressCallback });
  parser.delete();
  if (!tree) return false;
  try {
    if (isSpent() || hasHugeError(tree.rootNode)) return false;
    reports = 0;
    search(tree.rootNode, DEEPEST_DEFINITION);
    return !isSpent();
  } finally {
    tree.delete();
  }
}

function hasHugeError(root: Node): boolean {
  if (!root.hasError) return false;
  return root
    .descendantsOfType('ERROR')
    .some((error) => error!.childCount - error!.namedChildCount > MOST_LOOSE_TOKENS);
}

function plainMatch({ captures, patternIndex }: QueryMatch): Match {
  const match: Match = { kind: '', pattern: patternIndex, start: 0, end: 0 };
  for (const { name, node } of captures) {
    if (name === 'body') match.bodyStart = node.startIndex;
    else if (name === 'tail') {
      match.bodyStart = node.startIndex;
      match.end = node.endIndex;
    } else if (name === 'name' || name === 'declarator' || name === 'owner' || name === 'callee')
      match[name] = { start: node.startIndex, end: node.endIndex };
    else if (!name.startsWith('_')) {
      match.kind = name;
      match.start = node.startIndex;
      match.end = Math.max(match.end, node.endIndex);
    }
  }
  return match;
}
