// Turns a query's matches into a tree of definitions, without the locals of functions.
import { type Definition, qualifiedName } from '../../model/records.js';
import { mayCallTest, namesOf } from './definition-names.js';
import type { SourceLines } from './source-lines.js';
import type { Match, MatchSink, Span } from './syntax-matches.js';

export interface DefinitionNode extends Span {
  definition: Definition;
  children: DefinitionNode[];
}

/** A longer function is read in pieces, so the functions inside it are worth naming. */
export const LONGEST_WHOLE = 70;
const LONGEST_SIGNATURE = 200;

const CALLABLE = new Set(['function', 'method', 'test', 'property']);
const TYPES = new Set(['class', 'struct', 'union', 'interface', 'trait', 'impl', 'enum']);
const VALUES = new Set(['variable', 'constant', 'field']);
const IMPORTED = /^[^=]*=\s*require\(/;
const DECORATOR_GAP = /(?:\s|\/\/.*|#(?!\[).*|export\b|default\b){0,500}/y;

export const isCallable = ({ kind }: Definition) => CALLABLE.has(kind);
export const isValue = ({ kind }: Definition) => VALUES.has(kind);
export const lengthOf = ({ lines: [first, last] }: Definition) => last - first + 1;

/** The matches of one text. */
export class Matches implements MatchSink {
  readonly all: Match[] = [];
  readonly decorators: Decorators;

  constructor(
    readonly source: SourceLines,
    private readonly findsTests: boolean,
  ) {
    this.decorators = new Decorators(source);
  }

  add(match: Match): void {
    this.all.push(match);
    if (match.kind === 'decorator') this.decorators.add(match);
  }

  /** True only if `isLocal` would drop every match inside it. */
  holdsOnlyLocals(match: Match): boolean {
    const { source } = this;
    return (
      CALLABLE.has(match.kind) &&
      source.lineAt(match.end - 1) - this.decorators.firstLine(match.start) < LONGEST_WHOLE &&
      !(this.findsTests && mayCallTest(source.text.slice(match.start + 1, match.end))) &&
      Boolean(namesOf(match, source.text).at(-1))
    );
  }
}

/** The outermost definitions, in order. */
export function definitionTree({ all: matches, decorators, source }: Matches): DefinitionNode[] {
  const named = matches
    .filter((match) => match.name ?? match.declarator)
    .sort((a, b) => a.start - b.start || b.end - a.end || a.pattern - b.pattern);
  const roots: DefinitionNode[] = [];
  const open: DefinitionNode[] = [];
  const taken = new Set<number>();
  let localsEnd = 0;
  for (const match of named) {
    // Where two patterns find one name, the earlier is the more exact.
    const nameStart = (match.name ?? match.declarator)!.start;
    if (match.start < localsEnd || taken.has(nameStart)) continue;
    while (open.length > 0 && open.at(-1)!.end <= match.start) open.pop();
    // `int a = 1, b = 2` is two matches of one node, and in `a = b = 1` neither name is a member of the other.
    const last = open.at(-1);
    const isChained = last && isValue(last.definition) && source.text.startsWith('exports.', match.start);
    if (last?.end === match.end && (last.start === match.start || isChained)) open.pop();
    const outer = open.at(-1);
    if (outer && isLocal(match.kind, outer.definition)) {
      if (TYPES.has(match.kind)) localsEnd = match.end;
      continue;
    }
    const names = namesOf(match, source.text);
    const name = names.pop();
    if (!name) continue;
    taken.add(nameStart);
    const signature = signatureOf(match, decorators.endWithin(match.start, nameStart), source);
    if (VALUES.has(match.kind) && IMPORTED.test(signature)) continue;
    // The struct in a typedef is that type, and no member of it.
    const scope =
      outer && (outer.definition.kind === 'type' ? outer.definition.parent : qualifiedName(outer.definition));
    const owners = scope ? [scope, ...names] : names;
    const isOwned = names.length > 0 || (outer !== undefined && TYPES.has(outer.definition.kind));
    const definition: Definition = {
      name,
      kind: kindOf(match.kind, name, signature, isOwned),
      parent: owners.join('.') || null,
      lines: [decorators.firstLine(match.start) + 1, source.lineAt(match.end - 1) + 1],
      signature,
    };
    const node = { start: match.start, end: match.end, definition, children: [] };
    (outer?.children ?? roots).push(node);
    open.push(node);
  }
  return roots;
}

function isLocal(kind: string, outer: Definition): boolean {
  if (VALUES.has(outer.kind)) return VALUES.has(kind);
  if (!isCallable(outer) || kind === 'test') return false;
  return lengthOf(outer) <= LONGEST_WHOLE || !(CALLABLE.has(kind) || TYPES.has(kind));
}

function kindOf(kind: string, name: string, signature: string, isOwned: boolean): string {
  if (kind === 'function' && /^(?:TYPED_)?TEST(?:_[FP])?\b/.test(signature)) return 'test';
  // `A::A() = default` parses as a variable.
  if (kind === 'variable' && /\)[^=]*= (?:default|delete)$/.test(signature)) return 'method';
  if (kind === 'function' && isOwned) return 'method';
  if (kind !== 'variable' && kind !== 'field') return kind;
  if (/^[A-Z][A-Z\d_]+$/.test(name) || /^[^=]*\bconst(?:expr)?\b/.test(signature)) return 'constant';
  return isOwned ? 'field' : kind;
}

/** From `start`, with the keywords before it on its line, up to the body or else the end of the first full line. */
function signatureOf(match: Match, start: number, source: SourceLines): string {
  const lineStart = source.startOf(source.lineAt(start));
  const keywords = start - lineStart < 80 && /^[\w\s]*$/.test(source.text.slice(lineStart, start));
  const from = keywords ? lineStart : start;
  let text = source.text.slice(from, Math.min(match.bodyStart ?? match.end, from + 4 * LONGEST_SIGNATURE));
  if (match.callee)
    text = `${text.slice(0, match.name!.end - from)}${source.text[match.name!.start - 1] === '(' ? ')' : ''}`;
  if (match.bodyStart === undefined)
    text = text.slice(0, endOfHead(text, (match.name ?? match.declarator)!.end - from));
  const line = text
    .replace(/\s(?:(?:\/\/|#) .*|\/\*.*?\*\/)/g, '')
    .replace(/\s+/g, ' ')
    .replace(/\( /g, '(')
    .replace(/,? \)/g, ')')
    .replace(/(?:=>|[\s{;=\\])+$/, '')
    .trim();
  return (line.length > LONGEST_SIGNATURE ? `${line.slice(0, LONGEST_SIGNATURE - 1)}…` : line).replace(/\p{Cs}/gu, '');
}

/** The first brace or line end after the name that is outside parentheses. A value ends with its first line. */
function endOfHead(text: string, nameEnd: number): number {
  let depth = 0;
  let isAssigned = false;
  for (let at = Math.max(0, nameEnd); at < text.length; at++) {
    const character = text[at];
    if (character === '(') depth++;
    else if (character === ')') depth--;
    else if (character === '=' && depth === 0) isAssigned = true;
    else if (character === '\n' && (depth <= 0 || isAssigned)) return at;
    else if (character === '{' && depth <= 0 && !isAssigned) return at;
  }
  return text.length;
}

/** Some grammars put a decorator inside its definition, and others before it. */
class Decorators {
  private readonly byNextToken = new Map<number, number>();
  private readonly byStart = new Map<number, number>();

  constructor(private readonly source: SourceLines) {}

  add({ start, end }: Span): void {
    DECORATOR_GAP.lastIndex = end;
    const next = end + DECORATOR_GAP.exec(this.source.text)![0].length;
    this.byNextToken.set(next, this.byNextToken.get(start) ?? start);
    this.byStart.set(start, next);
  }

  firstLine(start: number): number {
    return this.source.lineAt(this.byNextToken.get(start) ?? start);
  }

  /** Where a definition goes on after the decorators that it starts with. */
  endWithin(start: number, nameStart: number): number {
    let at = start;
    for (
      let next = this.byStart.get(at);
      next !== undefined && next > at && next <= nameStart;
      next = this.byStart.get(at)
    )
      at = next;
    return at;
  }
}
