// What a query finds, as data. `render/` turns it into the sentences of an answer.
import type {
  Briefing,
  Candidate,
  Conflict,
  Deduplication,
  Diagnostic,
  Explanation,
  FileDiagnostic,
  LikelyFile,
  Pointer,
  Route,
  Seed,
  UnresolvedReference,
} from './answer.js';
import { groupBy } from './collections.js';
import type { Lines } from './identifier.js';
import { compareText, descending } from './order.js';
import type { Tokenizer } from './request.js';
import type { IndexedObject, Piece } from './snapshot.js';
import type { Link, Selector, Tier } from './vocabulary.js';

/** The fields needed to name an object in a sentence. */
export type Named = Pick<IndexedObject, 'uri' | 'kind' | 'path'>;

/** Why an object was reached. */
export type Cause =
  | { kind: 'seed'; lines?: Lines }
  | { kind: 'always_applies' | 'blocking_rule' | 'near_matches' }
  | { kind: 'link'; link: Link; from: Named }
  | { kind: 'supersedes' | 'newest_version'; older: Named }
  | { kind: 'scope'; pattern: string; declaredBy: Named | null }
  | { kind: 'governs'; path: string; isInferred: boolean }
  | { kind: 'policy'; objectKind: string }
  | { kind: 'session_changed' | 'changed_with' | 'tests' | 'tested_by'; path: string }
  | { kind: 'comment_on' | 'linked_from'; from: Named }
  | { kind: 'used_by'; name: string; path: string }
  | { kind: 'uses' | 'uses_removed'; names: string[]; path: string }
  | { kind: 'changed'; base: string; isNew: boolean; lines: Lines[]; renamedFrom: string | undefined }
  | { kind: 'session_on_branch'; branch: string }
  | { kind: 'words' | 'path_words' | 'defines' | 'within' | 'literal' | 'similar_commits'; terms: string[] }
  | { kind: 'mention' | 'trace'; text: string }
  /** What speaks for a part's file, and not for the part itself. */
  | { kind: 'of_file'; cause: Cause }
  /** A reason that a library caller passed to `spend`, already worded. */
  | { kind: 'given'; reason: string };

export interface Evidence extends Route {
  cause: Cause;
}

/**
 * What an entry is there for, weakest first. `linked` is only something to consult, and `declared` is what a seed itself
 * points at.
 */
const ROLES = ['inferred', 'reached', 'linked', 'declared', 'seed'] as const;
export type Role = (typeof ROLES)[number];

export function strongerRole(left: Role, right: Role): Role {
  return left === right || ROLES.indexOf(left) > ROLES.indexOf(right) ? left : right;
}

/** Tokens that some entries share. They may have more in the second round, unless it is hard. */
export interface Allowance {
  tokens: number;
  isHard: boolean;
}

export type Exclusion =
  | { reason: 'budget' }
  | { reason: 'already_had' }
  | { reason: 'duplicate'; of: string }
  | { reason: 'superseded'; by: string; kind: Conflict['kind'] }
  | { reason: 'stale'; status: string };

/** A candidate, in the one shape that it has from a selector's offer to its line in the answer. */
export interface Entry {
  piece: Piece;
  /** Its position in `TIERS`. */
  tier: number;
  relevance: number;
  depth: number;
  role: Role;
  /** In no order, and without what is deferred. `evidenceOf` gives all of it. */
  evidence: Evidence[];
  /** Evidence that is worth working out only if the entry is selected or explained. */
  deferred: (() => Evidence[]) | null;
  /** Set when it must not be offered in parts. */
  staysWhole: boolean;
  /** The lines that references to it point at. */
  pointedLines: readonly number[];
  allowance: Allowance | null;
  /** The entries that say all that it says, so that it is not needed once one of them is taken. */
  saidBy: readonly Entry[];
  /** Whether the reader has it already. */
  isHad: boolean;
  /** What a library caller passed to `spend` for it. Its object has the id -1 if it is not in the index. */
  given: Candidate | null;
  // `spend` decides these. `turn` is 1 for the first that was taken, and 0 for one that was not.
  required: boolean;
  cost: number;
  turn: number;
  exclusion: Exclusion | null;
}

const NONE: readonly never[] = [];

/** Further than any route. */
const UNREACHED = 2 ** 29;

export function newEntry(piece: Piece, tier: number): Entry {
  return {
    piece,
    tier,
    relevance: 0,
    depth: UNREACHED,
    role: 'inferred',
    evidence: [],
    deferred: null,
    staysWhole: false,
    pointedLines: NONE,
    allowance: null,
    saidBy: NONE,
    isHad: false,
    given: null,
    required: false,
    cost: 0,
    turn: 0,
    exclusion: null,
  };
}

/** All of an entry's evidence, strongest first. */
export function evidenceOf(entry: Entry): Evidence[] {
  const { evidence, deferred } = entry;
  entry.deferred = null;
  entry.evidence = strongestOf(!deferred ? evidence : evidence.length > 0 ? evidence.concat(deferred()) : deferred());
  return entry.evidence;
}

/** The strongest evidence for each distinct selector, edge and `via`, strongest first. */
export function strongestOf(evidence: Evidence[]): Evidence[] {
  if (evidence.length < 2) return evidence;
  const sorted = evidence.every((one, at) => at === 0 || evidence[at - 1]!.weight > one.weight)
    ? evidence
    : evidence.toSorted(byStrength);
  const isSameWay = (left: Evidence, right: Evidence) =>
    left.selector === right.selector && left.edge === right.edge && left.via === right.via;
  // A hub is reached in thousands of ways, and nearly all else in two or three.
  if (sorted.length <= FEW_WAYS)
    return sorted.filter((one, at) => sorted.findIndex((other) => isSameWay(one, other)) === at);
  return Array.from(
    groupBy(sorted, ({ selector, edge, via }) => `${selector} ${edge} ${via}`).values(),
    ([first]) => first!,
  );
}

const FEW_WAYS = 16;

/** A total order, strongest first. */
function byStrength(left: Evidence, right: Evidence): number {
  return (
    descending(left.weight, right.weight) ||
    descending(left.confidence, right.confidence) ||
    left.depth - right.depth ||
    compareText(left.selector, right.selector) ||
    compareText(left.via ?? '', right.via ?? '') ||
    compareText(left.edge ?? '', right.edge ?? '') ||
    compareText(tieBreakOf(left.cause), tieBreakOf(right.cause))
  );
}

/** What can differ between two causes on one route. */
function tieBreakOf(cause: Cause): string {
  if (cause.kind === 'given') return cause.reason;
  if (cause.kind === 'link') return cause.link.forward ? 'forward' : 'reverse';
  return cause.kind === 'scope' ? cause.pattern : cause.kind;
}

/** A diagnostic as data, before `render/notices.ts` words it. */
export type Notice =
  | { code: 'intent_unmatched' }
  | { code: 'named_but_missing'; name: string; what: 'file' | 'symbol'; leftOut?: string }
  | { code: 'thread_cut'; seed: Named; kept: number; comments: number }
  | { code: 'selection_capped'; selector: Selector | 'parts'; tier: Tier; left: number }
  | { code: 'empty_scope'; pattern: string; declaredBy: Named | null; leftOut: string | undefined }
  | { code: 'change_not_shown'; isDeleted: boolean; paths: string[] }
  | { code: 'unknown_have'; name: string }
  | { code: 'unreadable_file'; problem: FileDiagnostic }
  | { code: 'supersedes_cycle'; members: string[]; kept: Named }
  | { code: 'stale_seed'; seed: Named; status: string }
  | { code: 'given'; diagnostic: Diagnostic };

/** The result of `select`. */
export interface Gathered {
  seeds: Seed[];
  entries: Entry[];
  /** For each successor's identifier, those of its predecessors. */
  supersedes: ReadonlyMap<string, readonly string[]>;
  unresolved: UnresolvedReference[];
  notices: Notice[];
  leads?: Leads;
}

export type Lead = Omit<LikelyFile, 'reason'> & { cause: Cause };

/** What becomes the answer's `Briefing`. */
export interface Leads extends Omit<Briefing, 'likely_files' | 'likely_tests' | 'pointers'> {
  files?: Lead[];
  tests?: Lead[];
}

/** What becomes a `Pointer`. */
export interface Pointed extends Pick<Pointer, 'lines' | 'symbol'> {
  entry: Entry;
}

/** What the allocator charges. */
export interface Prices {
  tokenizer: Tokenizer;
  /** What any pack takes around its entries. */
  framing: number;
  /** Whether room is held back for "Where to look" and the closing list. */
  hasBriefing: boolean;
  /** `isJoined` when it touches a part that is taken, and so needs no heading of its own. */
  of(entry: Entry, isJoined: boolean): number;
}

/** `ways` is set for the key `uri`: how often the one candidate was reached. */
export type Merge = Omit<Deduplication, 'detail'> & { ways?: number };

/** What the steps of `spend` report, besides their decisions. */
export interface Findings {
  merges: Merge[];
  conflicts: Omit<Conflict, 'detail'>[];
  notices: Notice[];
}

/** The result of `spend`. */
export interface Spending extends Findings, Pick<Prices, 'tokenizer' | 'framing'> {
  seeds: Seed[];
  /** In spending order. */
  entries: Entry[];
  unresolved: UnresolvedReference[];
  leads?: Leads;
  pointers?: Pointed[];
  limit: number;
}

/** The result of `explain`. */
export interface Verdict extends Pick<Explanation, 'id' | 'uri' | 'standing' | 'selected_at_budget' | 'parts'> {
  finding:
    | { kind: 'decided'; entry: Entry; route: { uri: string; evidence: Evidence }[] }
    | { kind: 'not_reached'; isGenerated?: boolean; replacedBy?: string }
    | { kind: 'several_files' }
    | { kind: 'left_out'; why: string }
    | { kind: 'unknown'; nearest: string | undefined };
}
