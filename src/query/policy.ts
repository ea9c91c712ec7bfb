// All that a request and the settings decide, worked out once. No later stage reads either of them.
import { namesLines, requireIssue, requireObject, requirePiece } from '../lookup/find.js';
import { linked } from '../lookup/graph.js';
import { type Had, hadOf } from '../lookup/had.js';
import type { Change } from '../model/change.js';
import { BRIEF_TOKENS, type Tokenizer } from '../model/request.js';
import { type Shares, stopsEarly } from '../model/settings.js';
import type { IndexedObject, Piece, Snapshot } from '../model/snapshot.js';
import { isWorkKind, linkCode } from '../model/vocabulary.js';
import { type IntentText, intentLike, intentOf } from './intent/of-request.js';
import type { ValidRequest } from './validate.js';

export interface Scope {
  /** A path or a glob; the empty string is the whole repository. */
  pattern: string;
  /** The seed that declares it, or the work that the seed inherits it from; null when the request names it. */
  via: IndexedObject | null;
}

export interface Policy {
  seeds: IndexedObject[];
  /** The seeds that are some lines of a text. */
  seedParts: Piece[];
  change: Change | undefined;
  scopes: Scope[];
  had: Had;
  /** Null when there is nothing to infer from, or inference is off. */
  intent: IntentText | null;
  /** The first line of an intent that the request itself gives. */
  headline: string | undefined;
  /** A brief names rules and issues where a pack quotes them, so neither is cut into pieces. It has no use for sessions. */
  isBrief: boolean;
  budget: number;
  tokenizer: Tokenizer;
  maxDepth: number;
  floor: number;
  allBlockingRules: boolean;
  branch: string | undefined;
  declaredOnly: boolean;
  /** Null when they are off. */
  shares: Shares | null;
  maxCandidates: number | null;
  stopsEarly: boolean;
}

/** Throws a `UsageError` for a seed that is unknown or ambiguous. */
export function policyOf(snapshot: Snapshot, request: ValidRequest, isBrief = false): Policy {
  const { settings } = snapshot;
  const { issue, milestone, uris = [], paths = [], have = [], intent, ...given } = request;
  const options = { branch: snapshot.git.branch ?? undefined, ...settings.defaults, ...given };
  const ranges = paths.filter((path) => namesLines(snapshot, path));
  const further = [...uris, ...ranges].map((uri) => requirePiece(snapshot, uri));
  // An issue's links and words are those of the whole.
  const isPart = ({ lines, object }: Piece) => lines && !options.declared_only && !isWorkKind(object.kind);
  const named = [
    ...(issue === undefined ? [] : [requireIssue(snapshot, issue)]),
    ...(milestone === undefined ? [] : [requireObject(snapshot, milestone, 'milestone')]),
    ...further.filter((piece) => !isPart(piece)).map(({ object }) => object),
  ];
  const wholes = new Map(named.map((seed) => [seed.id, seed]));
  const seeds = [...wholes.values()];
  const seedParts = [...new Map(further.map((piece) => [piece.uri, piece])).values()].filter(
    ({ object }) => !wholes.has(object.id),
  );
  return {
    seeds,
    seedParts,
    change: options.change,
    scopes: [
      ...[...new Set(paths)]
        .filter((path) => !ranges.includes(path))
        .map((path) => ({ pattern: path === '.' ? '' : path, via: null })),
      ...declaredScopes(snapshot, seeds, options.max_depth > 0),
    ],
    had: hadOf(snapshot, have),
    intent: options.declared_only
      ? null
      : (intentOf(snapshot, intent, seeds) ?? (intent === undefined ? intentLike(snapshot, seedParts) : null)),
    headline: intent?.trim().split('\n', 1)[0] || undefined,
    isBrief,
    budget: isBrief ? (given.budget_tokens ?? BRIEF_TOKENS) : options.budget_tokens,
    tokenizer: options.tokenizer,
    maxDepth: options.max_depth,
    floor: options.floor,
    allBlockingRules: options.all_blocking_rules,
    branch: options.branch,
    declaredOnly: options.declared_only,
    shares: settings.shares === 'off' ? null : settings.shares,
    maxCandidates: settings.max_candidates,
    stopsEarly: stopsEarly(settings),
  };
}

const INHERITED_ALONG = [linkCode('belongs_to', true), linkCode('depends_on', true)];

/** An issue of the `.ai/` layer also has the scopes of its milestone and its direct dependencies. */
function declaredScopes(snapshot: Snapshot, seeds: IndexedObject[], inherits: boolean): Scope[] {
  const scopesOf = (via: IndexedObject) => snapshot.scopeOf(via.id).map((pattern) => ({ pattern, via }));
  const scopes = seeds.flatMap(scopesOf);
  const known = new Set(scopes.map(({ pattern }) => pattern));
  const givers = seeds
    .filter(({ kind, path }) => inherits && kind === 'issue' && path.startsWith('.ai/'))
    .flatMap(({ id }) => INHERITED_ALONG.flatMap((link) => linked(snapshot, id, link)))
    .map((id) => snapshot.object(id))
    .filter(({ kind }) => isWorkKind(kind));
  for (const scope of givers.flatMap(scopesOf)) {
    if (!known.has(scope.pattern)) scopes.push(scope);
    known.add(scope.pattern);
  }
  return scopes;
}
