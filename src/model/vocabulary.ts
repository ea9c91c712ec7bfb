/** The tiers, in spending order. */
export const TIERS = ['task', 'governance', 'source', 'decision', 'knowledge', 'history'] as const;
export type Tier = (typeof TIERS)[number];

export const TIER_RANK = Object.fromEntries(TIERS.map((tier, rank) => [tier, rank])) as Record<Tier, number>;

/** The kinds that each tier holds. `task` is decided by the request, and `history` takes every other kind. */
export const TIER_KINDS = {
  governance: ['policy', 'scope', 'rule', 'context', 'profile'],
  source: ['implementation', 'test', 'file'],
  decision: ['adr'],
  knowledge: ['knowledge', 'session', 'document', 'prompt', 'skill'],
} as const;

const TIER_BY_KIND = new Map<string, Tier>(
  Object.entries(TIER_KINDS).flatMap(([tier, kinds]) => kinds.map((kind) => [kind, tier as Tier] as const)),
);

export function tierOfKind(kind: string): Tier {
  return TIER_BY_KIND.get(kind) ?? 'history';
}

/** The order is part of the index format: the adjacency array stores an edge as its position here. */
export const EDGE_WEIGHTS = {
  belongs_to: { forward: 0.95, reverse: 0.45 },
  depends_on: { forward: 0.9, reverse: 0.6 },
  governed_by: { forward: 0.9, reverse: 0.5 },
  references: { forward: 0.9, reverse: 0.3 },
  put_in_force: { forward: 0.8, reverse: 0.85 },
  tracks: { forward: 0.7, reverse: 0.9 },
  implemented_by: { forward: 0.85, reverse: 0.85 },
  tested_by: { forward: 0.85, reverse: 0.85 },
  defined_in: { forward: 0.8, reverse: 0.8 },
  supersedes: { forward: 0.7, reverse: 0.7 },
  related_to: { forward: 0.7, reverse: 0.7 },
  about: { forward: 0.7, reverse: 0.7 },
  exercises: { forward: 0.6, reverse: 0.7 },
  evidences: { forward: 0.6, reverse: 0.6 },
  serves: { forward: 0.5, reverse: 0.4 },
} as const;
export type Edge = keyof typeof EDGE_WEIGHTS;
export const EDGES = Object.keys(EDGE_WEIGHTS) as Edge[];

/** An edge as seen from one of its ends. */
export interface Link {
  edge: Edge;
  forward: boolean;
  weight: number;
}

/** Indexed by link code. */
export const LINKS: readonly Link[] = EDGES.flatMap((edge) => [
  { edge, forward: true, weight: EDGE_WEIGHTS[edge].forward },
  { edge, forward: false, weight: EDGE_WEIGHTS[edge].reverse },
]);

export function linkCode(edge: Edge, forward: boolean): number {
  return EDGES.indexOf(edge) * 2 + (forward ? 0 : 1);
}

export type Selector =
  | 'seed'
  | 'relation'
  | 'scope_path'
  | 'diff'
  | 'code_neighbour'
  | 'contract'
  | 'governance'
  | 'session_state'
  | 'intent_match'
  | 'history';

export const RELEVANCE = {
  seed: 1,
  scope: 0.8,
  changed: 0.95,
  neighbour: 0.55,
  contract: 0.9,
  policy: 1,
  alwaysApplies: 0.85,
  blockingRule: 0.6,
  sessionInScope: 0.75,
  sessionOnBranch: 0.5,
  /** The best inferred match stays below anything that a scope declares. */
  inferred: 0.79,
} as const;

export function isWorkKind(kind: string): boolean {
  return kind === 'issue' || kind === 'milestone';
}

/** A tracker's issues that it keeps out of its lists. They are in no batch, but a request may name one as its issue. */
export const UNLISTED_ISSUE_KINDS: readonly string[] = ['pinned', 'template'];

export function isPolicyKind(kind: string): boolean {
  return kind === 'policy' || kind === 'scope';
}
