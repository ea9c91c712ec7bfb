// Cuts source code so that a part is a definition with its comments, or a stretch between two definitions.
import { type Cut, lineStarts } from './cut.js';
import { type DefinitionNode, isCallable, isValue, LONGEST_WHOLE, lengthOf } from './definitions.js';
import type { SourceLines } from './source-lines.js';

const LARGEST_UNCUT = 2000;
const MOST_PARTS = 4000;

/** In lines. */
const LONGEST_WHOLE_TYPE = 25;
const PIECE = 50;

/** In bytes. */
const SCRAP = 60;
const TINY = 200;
const LARGEST_RUN = 800;
const LARGEST_PART = 5000;

/** A blank line, or one that only ends something. */
const CLOSER = /^(?:[\s)\]};,]*|end|fi|done|esac|#\s*endif\b.*|\}[\s;]*\/[/*].*)$/;

/** Where a part starts. Lines are counted from 0. */
interface Edge {
  line: number;
  /** The line after its leading comments, which do not count towards its length. */
  code: number;
  /** It is the head of a definition that has parts of its own, so it never joins what comes before. */
  opens: boolean;
}

/** Null when the text stays whole. */
export function cutAtDefinitions(
  bytes: Buffer,
  source: SourceLines,
  roots: DefinitionNode[],
  comment: RegExp,
): Cut[] | null {
  if (bytes.length <= LARGEST_UNCUT) return null;
  const { starts, costs } = lineStarts(bytes);
  const offsetOf = (line: number) => starts[line] ?? bytes.length;
  const edges = mergeTiny(edgesOf(roots, source, comment), source.count, offsetOf);
  const all = edges.flatMap((edge, at) => piecesOf(edge, edges[at + 1]?.line ?? source.count, costs, offsetOf));
  const step = Math.ceil(all.length / MOST_PARTS);
  const firsts = all.filter((_, at) => at % step === 0);
  if (firsts.length < 2) return null;
  return firsts.map((first, at) => {
    const next = firsts[at + 1] ?? source.count;
    return { lines: [first + 1, next], start: offsetOf(first), end: offsetOf(next) };
  });
}

function edgesOf(roots: DefinitionNode[], source: SourceLines, comment: RegExp): Edge[] {
  const edges: Edge[] = [{ line: 0, code: 0, opens: false }];
  // The lines before this one are given out.
  let free = 0;
  const add = (edge: Edge) => {
    while (edges.length > 0 && edges.at(-1)!.line >= edge.line) edges.pop();
    edges.push(edge);
  };
  const visit = ({ definition, children: members }: DefinitionNode) => {
    // A type's fields and cases are read together.
    const children = members.filter((one) => !isValue(one.definition) || lengthOf(one.definition) > LONGEST_WHOLE_TYPE);
    const [first, end] = [definition.lines[0] - 1, definition.lines[1]];
    const longestWhole = isCallable(definition) && definition.kind !== 'test' ? LONGEST_WHOLE : LONGEST_WHOLE_TYPE;
    const opens = children.length > 0 && lengthOf(definition) > longestWhole;
    if (first >= free) {
      const line = commentsAbove(first, free, source, comment);
      // A scrap such as `public:` or `#if X` says nothing alone, and introduces what follows.
      const followsScrap = edges.at(-1)!.line === free && source.startOf(line) - source.startOf(free) < SCRAP;
      add({ line: followsScrap ? free : line, code: first, opens });
      free = first + 1;
    }
    if (opens) children.forEach(visit);
    if (end < free) return;
    free = end;
    while (free < source.count && CLOSER.test(source.trimmed(free))) free++;
    if (free < source.count) add({ line: free, code: free, opens: false });
  };
  roots.forEach(visit);
  return edges;
}

/** The first line, from `least` on, of the comments that touch `first`. */
function commentsAbove(first: number, least: number, source: SourceLines, comment: RegExp): number {
  let line = first;
  while (line > least) {
    let above = line - 1;
    if (!comment.test(source.trimmed(above))) {
      if (!source.trimmed(above).endsWith('*/')) break;
      while (above > least && !source.trimmed(above).includes('/*')) above--;
      if (!source.trimmed(above).startsWith('/*')) break;
    }
    line = above;
  }
  return line;
}

function mergeTiny(edges: Edge[], count: number, offsetOf: (line: number) => number): Edge[] {
  const kept: Edge[] = [];
  let followsTiny = false;
  for (const [at, edge] of edges.entries()) {
    const end = offsetOf(edges[at + 1]?.line ?? count);
    const isTiny = end - offsetOf(edge.line) < TINY;
    if (!isTiny || !followsTiny || edge.opens || end - offsetOf(kept.at(-1)!.line) > LARGEST_RUN) kept.push(edge);
    followsTiny = isTiny;
  }
  return kept;
}

/** The first line of each piece of a part: pieces of even length, each moved to the cheapest cut nearby. */
function piecesOf(edge: Edge, end: number, costs: number[], offsetOf: (line: number) => number): number[] {
  const firsts = [edge.line];
  for (let first = edge.line; end - first > 1; ) {
    const isLong = end - (first === edge.line && edge.code - first < PIECE ? edge.code : first) > LONGEST_WHOLE;
    if (!isLong && offsetOf(end) - offsetOf(first) <= LARGEST_PART) break;
    const even = (end - first) / Math.max(2, Math.round((end - first) / PIECE));
    let last = first + 1;
    while (last + 1 < end && last + 1 - first <= even * 1.3 && offsetOf(last + 1) - offsetOf(first) <= LARGEST_PART)
      last++;
    const aim = Math.min(first + even, last);
    const costOf = (line: number) => costs[line]! + Math.abs(line - aim) / 4;
    let best = last;
    for (let line = first + Math.ceil((last - first) / 2); line < last; line++)
      if (costOf(line) < costOf(best)) best = line;
    firsts.push(best);
    first = best;
  }
  return firsts;
}
