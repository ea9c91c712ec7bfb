// Older versions, superseded objects, and those whose status says that they no longer hold.

import { appendTo, groupBy } from '../../model/collections.js';
import { type Entry, type Findings, type Gathered, strongerRole } from '../../model/evidence.js';
import { splitVersion } from '../../model/identifier.js';
import { compareText, compareVersions } from '../../model/order.js';
import { isRejected, isStale } from '../../model/status.js';
import { componentsOf } from './components.js';

export function dropOldVersions(entries: Entry[], findings: Findings, replacements: Map<string, Entry>): void {
  const versioned = entries
    .filter(({ piece, exclusion }) => !exclusion && piece.object.uri.includes('@'))
    .map((entry) => ({ entry, ...splitVersion(entry.piece.uri) }))
    .filter(({ version }) => version !== null);
  for (const group of groupBy(versioned, ({ name }) => name).values()) {
    group.sort((left, right) => compareVersions(right.version!, left.version!) || byUri(left.entry, right.entry));
    const { entry: newest, version: highest } = group[0]!;
    const older = group.filter(({ version }) => compareVersions(version!, highest!) < 0).map(({ entry }) => entry);
    replace(newest, older, 'version', findings);
    for (const entry of older) if (entry.exclusion) replacements.set(entry.piece.uri, newest);
  }
}

export function dropSuperseded(
  entries: Entry[],
  supersedes: Gathered['supersedes'],
  findings: Findings,
  replacements: Map<string, Entry>,
): void {
  const pairs = [...supersedes];
  if (pairs.length === 0) return;
  const replacementOf = (uri: string): string =>
    replacements.has(uri) ? replacementOf(replacements.get(uri)!.piece.uri) : uri;
  const involved = new Set(pairs.flatMap(([successor, predecessors]) => [replacementOf(successor), ...predecessors]));
  const live = new Map(
    entries
      .filter(({ exclusion, piece }) => !exclusion && involved.has(piece.uri))
      .map((entry) => [entry.piece.uri, entry]),
  );
  const successors = new Map<string, string[]>();
  for (const [typed, predecessors] of pairs) {
    const successor = replacementOf(typed);
    if (isRejected(live.get(successor)?.piece.object.status)) continue;
    for (const predecessor of predecessors) if (predecessor !== successor) appendTo(successors, predecessor, successor);
  }

  const { endOf, cycles } = chainEnds(successors, live);
  const losers = new Map<Entry, Entry[]>();
  for (const entry of [...live.values()].sort(byUri)) {
    const end = endOf.get(entry.piece.uri) ?? entry;
    if (end !== entry) appendTo(losers, end, entry);
    else if (cycles.has(entry)) {
      const members = cycles.get(entry)!.map(({ piece }) => piece.uri);
      findings.notices.push({ code: 'supersedes_cycle', members, kept: entry.piece.object });
    }
  }
  for (const [successor, predecessors] of losers) replace(successor, predecessors, 'supersedes', findings);
}

/**
 * For each identifier, the best entry that ends one of its chains, and for each end of a cycle, the cycle's members.
 * An entry ends a chain if nothing live replaces it, or if it is the best of a cycle that nothing outside replaces.
 */
function chainEnds(successors: Map<string, string[]>, live: Map<string, Entry>) {
  const endOf = new Map<string, Entry>();
  const cycles = new Map<Entry, Entry[]>();
  for (const component of componentsOf(successors)) {
    const further = component.flatMap((uri) => successors.get(uri) ?? []).flatMap((uri) => endOf.get(uri) ?? []);
    const members = component.flatMap((uri) => live.get(uri) ?? []);
    const [end] = (further.length > 0 ? further : members).toSorted(byPreference);
    if (!end) continue;
    for (const uri of component) endOf.set(uri, end);
    if (further.length === 0 && members.length > 1) cycles.set(end, members.sort(byUri));
  }
  return { endOf, cycles };
}

export function dropStale(entries: Entry[], findings: Findings): void {
  for (const entry of entries) {
    const { status } = entry.piece.object;
    if (entry.exclusion || !isStale(status)) continue;
    if (!entry.required) entry.exclusion = { reason: 'stale', status: status! };
    else if (entry.role === 'seed')
      findings.notices.push({ code: 'stale_seed', status: status!, seed: entry.piece.object });
  }
}

/** A required entry stays, and the conflict is still recorded. */
function replace(current: Entry, outdated: Entry[], kind: 'version' | 'supersedes', findings: Findings): void {
  const { uri } = current.piece;
  for (const entry of outdated) {
    findings.conflicts.push({ current: uri, against: entry.piece.uri, kind });
    if (!entry.required) entry.exclusion = { reason: 'superseded', by: uri, kind };
    // What a seed declares, it declares in its current form.
    if (entry.role === 'declared') current.role = strongerRole(current.role, 'declared');
  }
  const dropped = outdated.filter(({ required }) => !required).map(({ piece }) => piece.uri);
  if (dropped.length > 0)
    findings.merges.push({ kept: uri, dropped, key: kind === 'version' ? 'identity' : 'supersedes' });
}

function byUri(left: Entry, right: Entry): number {
  return compareText(left.piece.uri, right.piece.uri);
}

function byPreference(left: Entry, right: Entry): number {
  const stale = ({ piece }: Entry) => Number(isStale(piece.object.status));
  return Number(right.required) - Number(left.required) || stale(left) - stale(right) || byUri(left, right);
}
