import type { Lines } from './identifier.js';
import { compareText } from './order.js';
import type { Tokenizer } from './request.js';
import type { Selector, Tier } from './vocabulary.js';

export type Severity = 'error' | 'warning' | 'info';

export interface Diagnostic {
  severity: Severity;
  code: string;
  message: string;
  path?: string;
}

/** A diagnostic about one place in one file. */
export interface FileDiagnostic extends Diagnostic {
  path: string;
  line: number;
}

/** Short metadata from an object's fields, such as labels or a priority. Never body text. */
export type Facts = Record<string, string | number | boolean | string[]>;

/** One way in which a selector reached a candidate: from the object `via`, along `edge`, `depth` edges from a seed. */
export interface Route {
  selector: Selector;
  via: string | null;
  edge: string | null;
  depth: number;
  weight: number;
  /** 1 when the repository declared it; between 0 and 1 when it was inferred. */
  confidence: number;
}

export interface Discovery extends Route {
  reason: string;
}

export interface Candidate {
  uri: string;
  kind: string;
  title: string;
  tier: Tier;
  relevance: number;
  confidence: number;
  depth: number;
  path: string;
  /** Present when the candidate is a part of a file. */
  lines?: Lines;
  status: string | null;
  facts: Facts;
  /** Set by `select` on what the request's `have` covers, which `spend` then excludes. */
  already_had?: boolean;
  /** Never empty. */
  discovered_by: Discovery[];
}

export interface UnresolvedReference {
  reference: string;
  field: string;
  /** The path of the declaring file. */
  declared_in: string;
  /** The identifier of the declaring object, since one file may hold many. */
  declared_by?: string;
}

export interface Selection {
  candidates: Map<string, Candidate>;
  unresolved: UnresolvedReference[];
  diagnostics: Diagnostic[];
}

export interface Seed {
  uri: string;
  kind: string;
}

export interface SelectedEntry extends Candidate {
  /** XXH64 of its text, in hex. Null only for a candidate that is no object of the index. */
  hash: string | null;
  cost_tokens: number;
  required: boolean;
  discovered_count: number;
  /** For source: the qualified names that it defines or lies within. */
  symbols?: string[];
}

export type ExclusionReason = 'budget' | 'duplicate' | 'superseded' | 'stale' | 'unresolved' | 'already_had';

export interface ExcludedEntry {
  uri: string;
  /** Null, like `tier`, for an unresolved reference. */
  kind: string | null;
  path: string | null;
  lines?: Lines;
  tier: Tier | null;
  reason: ExclusionReason;
  detail: string;
  cost_tokens: number;
  relevance: number;
  /** For an unresolved reference, the identifier of the object that declares it. */
  declared_by?: string;
}

export interface Deduplication {
  kept: string;
  dropped: string[];
  key: 'uri' | 'path' | 'content' | 'identity' | 'supersedes';
  detail: string;
}

export interface Conflict {
  current: string;
  against: string;
  kind: 'version' | 'supersedes';
  detail: string;
}

export interface TierSpend {
  tier: Tier;
  selected: number;
  excluded: number;
  tokens: number;
}

export interface Budget {
  limit_tokens: number;
  used_tokens: number;
  required_tokens: number;
  remaining_tokens: number;
  framing_tokens: number;
  over_budget: boolean;
  tokenizer: Tokenizer;
  tiers: TierSpend[];
}

/** How sure the inference is. */
export type Match = 'strong' | 'fair' | 'weak' | 'none';

/** A file that the work is likely to change, whether or not any of it was selected. */
export interface LikelyFile {
  path: string;
  /** Its length. */
  lines: number;
  reason: string;
}

/** An earlier change that resembles the work. */
export interface Precedent {
  commit: string;
  subject: string;
  /** The issue that its message names. */
  issue?: string;
  paths: string[];
}

/** Some lines that are worth a look. */
export interface Pointer {
  path: string;
  lines: Lines;
  /** The qualified name of the definition there that fits the work best. */
  symbol: string | null;
  reason: string;
}

/** Where to look. All of it is absent under `declared_only`, and what is inferred is absent without an intent. */
export interface Briefing {
  /** The first line of an intent that the request gave. */
  intent?: string;
  match?: Match;
  /** Likeliest first, like `likely_tests`. */
  likely_files?: LikelyFile[];
  likely_tests?: LikelyFile[];
  /** Best first. */
  pointers?: Pointer[];
  /** The names in the intent that the code has too. */
  named_symbols?: string[];
  precedents?: Precedent[];
  /** What the repository declares to run its tests. */
  test_command?: string;
  /** The seeds' open dependencies. */
  blocked_by?: string[];
  /** For a single brief: the issues that are taken, and that may change the same files. */
  under_way?: { id: string; files: string[] }[];
}

export interface Answer extends Briefing {
  schema: 1;
  seeds: Seed[];
  selected: SelectedEntry[];
  excluded: ExcludedEntry[];
  deduplicated: Deduplication[];
  conflicts: Conflict[];
  budget: Budget;
  diagnostics: Diagnostic[];
}

/** Token costs under a real tokenizer, which replace the estimate of bytes ÷ 4. */
export interface Costs {
  tokenizer: Tokenizer;
  /** Reserved for the pack's preamble and closing list. */
  framing_tokens: number;
  /** An upper bound on the candidate's whole block in a pack. */
  costOf(candidate: Candidate): number;
}

export type Standing = 'selected' | 'excluded' | 'deduplicated' | 'not_reached' | 'not_indexed' | 'unknown';

export interface RouteStep {
  uri: string;
  selector: Selector;
  edge: string | null;
  reason: string;
}

export interface Explanation {
  /** What was asked about. */
  id: string;
  uri: string | null;
  standing: Standing;
  detail: string;
  tier: Tier | null;
  relevance: number | null;
  cost_tokens: number | null;
  /** From the seed to the object, along the strongest discoveries. */
  route: RouteStep[];
  discovered_by: Discovery[];
  /** A budget at which it is selected, checked by compiling at that budget. */
  selected_at_budget: number | null;
  /** The standing of each offered part, when the object is cut into parts. */
  parts: { uri: string; standing: Standing }[];
}

export function estimateTokens(bytes: number): number {
  return Math.max(1, Math.ceil(bytes / 4));
}

export function byPlace(left: UnresolvedReference, right: UnresolvedReference): number {
  return (
    compareText(left.declared_in, right.declared_in) ||
    compareText(left.declared_by ?? '', right.declared_by ?? '') ||
    compareText(left.field, right.field) ||
    compareText(left.reference, right.reference)
  );
}
