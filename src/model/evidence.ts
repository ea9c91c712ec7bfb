// What a query finds, as data. `render/` turns it into the sentences of an answer.
import type {
  Briefing,
  Budget,
  Candidate,
  Conflict,
  Costs,
  Deduplication,
  Diagnostic,
  Explanation,
  FileDiagnostic,
  LikelyFile,
  Route,
  Seed,
  UnresolvedReference,
} from './answer.js';
import type { Lines } from './identifier.js';
import type { IndexedObject, Piece } from './snapshot.js';
import type { Link, Selector, Tier } from './vocabulary.js';

/** The fields needed to name an object in a sentence. */
export type Named = Pick<IndexedObject, 'id' | 'uri' | 'kind' | 'path'>;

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

/** A candidate with its evidence, strongest first. */
export interface Found extends Omit<Candidate, 'discovered_by'> {
  evidence: Evidence[];
  /** Undefined when a library caller made it up, and it is no object of the index. */
  piece: Piece | undefined;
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
  | { code: 'supersedes_cycle'; members: string[]; kept: Found }
  | { code: 'stale_seed'; seed: Found }
  | { code: 'given'; diagnostic: Diagnostic };

/** The result of `select`. */
export interface Gathered {
  candidates: Map<string, Found>;
  unresolved: UnresolvedReference[];
  notices: Notice[];
  leads?: Leads;
}

export type Lead = Omit<LikelyFile, 'reason'> & { cause: Cause };

/** What becomes the answer's `Briefing`. */
export interface Leads extends Omit<Briefing, 'likely_files' | 'likely_tests'> {
  files?: Lead[];
  tests?: Lead[];
}

/** Markup that several entries share, such as their file's heading. The first to be selected pays for it. */
export interface SharedCost {
  /** The id of the object that it belongs to, or -1, and what tells it from that object's other markup. */
  owner: number;
  key: number;
  tokens: number;
  /** It is free once an entry with one of these keys, and the same owner, is selected. */
  waivedBy: number[] | null;
}

export interface Prices extends Costs<Found> {
  /** Held back from the entries for the briefing and the closing list, as far as the budget can spare it. */
  reserve?: number;
  sharedCostsOf?(candidate: Found): SharedCost[];
}

export type Exclusion =
  | { reason: 'budget' }
  | { reason: 'already_had' }
  | { reason: 'duplicate'; of: string }
  | { reason: 'superseded'; by: string; kind: Conflict['kind'] }
  | { reason: 'stale'; status: string };

/** What `spend` decided about one candidate. */
export interface Decision {
  candidate: Found;
  required: boolean;
  cost: number;
  exclusion: Exclusion | null;
}

/** `ways` is set for the key `uri`: how often the one candidate was reached. */
export type Merge = Omit<Deduplication, 'detail'> & { ways?: number };

/** The result of `spend`. */
export interface Spending {
  seeds: Seed[];
  /** In spending order. */
  decisions: Decision[];
  unresolved: UnresolvedReference[];
  merges: Merge[];
  conflicts: Omit<Conflict, 'detail'>[];
  budget: Budget;
  leads?: Leads;
  notices: Notice[];
}

/** The result of `explain`. */
export interface Verdict extends Pick<Explanation, 'id' | 'uri' | 'standing' | 'selected_at_budget' | 'parts'> {
  finding:
    | { kind: 'decided'; decision: Decision; evidence: Evidence[]; route: { uri: string; evidence: Evidence }[] }
    | { kind: 'not_reached'; isGenerated?: boolean; replacedBy?: string }
    | { kind: 'several_files' }
    | { kind: 'left_out'; why: string }
    | { kind: 'unknown'; nearest: string | undefined };
}
