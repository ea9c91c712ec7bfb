// The same text under two kinds, or at two paths.
import { appendTo } from '../../model/collections.js';
import {
  type Entry,
  type Evidence,
  evidenceOf,
  type Findings,
  type Merge,
  strongerRole,
} from '../../model/evidence.js';
import { compareText } from '../../model/order.js';
import { TIER_RANK } from '../../model/vocabulary.js';

/** Excludes duplicates. Returns a map from each dropped identifier to the entry kept in its place. */
export function dropDuplicates(entries: Entry[], findings: Findings): Map<string, Entry> {
  const replacements = new Map<string, Entry>();
  for (const group of sameTexts(entries)) {
    const [kept, ...others] = group.sort(byPreference) as [Entry, ...Entry[]];
    const { uri, object } = kept.piece;
    const isBeside = ({ piece }: Entry) => piece.object.path === object.path;
    const duplicates = others.filter(
      (one) => !one.required && !(isBeside(one) && one.piece.object.kind === object.kind),
    );
    if (duplicates.length > 0) noteWays(kept, evidenceOf(kept), findings.merges);
    for (const key of ['path', 'content'] as const) {
      const dropped = duplicates.filter((one) => isBeside(one) === (key === 'path')).map(({ piece }) => piece.uri);
      if (dropped.length > 0) findings.merges.push({ kept: uri, dropped, key });
    }
    for (const duplicate of duplicates) {
      duplicate.exclusion = { reason: 'duplicate', of: uri };
      replacements.set(duplicate.piece.uri, kept);
      if (duplicate.tier === TIER_RANK.task) kept.tier = duplicate.tier;
      kept.relevance = Math.max(kept.relevance, duplicate.relevance);
      kept.depth = Math.min(kept.depth, duplicate.depth);
      if (duplicate.role === 'declared') kept.role = strongerRole(kept.role, 'declared');
      for (const evidence of evidenceOf(duplicate)) kept.evidence.push(evidence);
    }
  }
  return replacements;
}

/** Records that one candidate was reached in several ways of its own. */
export function noteWays({ piece }: Entry, ways: Evidence[], merges: Merge[]): void {
  if (ways.length > 1) merges.push({ kept: piece.uri, dropped: [], key: 'uri', ways: ways.length });
}

/** Groups the entries that have the same text. A part joins a whole copy of its file. */
function sameTexts(entries: Entry[]): Entry[][] {
  const firstByText = new Map<string, Entry>();
  const groups = new Map<Entry, Entry[]>();
  const join = (entry: Entry, text: string) => {
    const first = firstByText.get(text);
    if (first) appendTo(groups, first, entry);
    else firstByText.set(text, entry);
  };
  for (const entry of entries) if (!entry.piece.lines) join(entry, entry.piece.hash);
  for (const entry of entries) {
    const { lines, object, hash } = entry.piece;
    if (lines) join(entry, firstByText.has(object.hash) ? object.hash : hash);
  }
  return [...groups].map(([first, rest]) => [first, ...rest]);
}

function byPreference(left: Entry, right: Entry): number {
  const specificity = ({ piece: { object } }: Entry) =>
    object.kind === 'file' ? 0 : object.kind === 'document' ? 1 : 2;
  return (
    Number(right.required) - Number(left.required) ||
    Number(!right.piece.lines) - Number(!left.piece.lines) ||
    Number(right.isHad) - Number(left.isHad) ||
    specificity(right) - specificity(left) ||
    right.relevance - left.relevance ||
    compareText(left.piece.uri, right.piece.uri)
  );
}
