// Why some issues should be looked at before they are handed out.
import { linked } from '../lookup/graph.js';
import { triageOf } from '../lookup/triage.js';
import { identityOf } from '../model/identifier.js';
import { compareText, compareVersions } from '../model/order.js';
import type { Finding } from '../model/plan.js';
import { FLAG } from '../model/snapshot.js';
import { linkCode } from '../model/vocabulary.js';
import { some } from '../render/reasons.js';
import type { IndexView } from '../store/reader.js';
import { oneLine, shortened } from '../text/printable.js';
import { claimsIn } from './claims.js';
import { duplicateFinder } from './duplicates.js';

/** An issue of the tracker, or a request that has only an intent. */
export interface Subject {
  id: string;
  issue: number | undefined;
  intent: string;
}

const PATHS_TOLD = 3;
const LONGEST_QUOTE = 100;

/** A parent often repeats its child, and an issue the one that it waits for. */
const FAMILY = (['belongs_to', 'depends_on'] as const).flatMap((edge) => [linkCode(edge, true), linkCode(edge, false)]);

const quoted = (text: string) => `"${shortened(oneLine(text.split('\n', 1)[0]!), LONGEST_QUOTE)}"`;

/** The findings that take other issues or the history to see: `duplicate` and `maybe_done`. */
export function findingsAcross({ snapshot, inventory }: IndexView, subjects: Subject[]): Finding[] {
  const issues = inventory.issues(true).map(({ uri }) => {
    const object = snapshot.piece(uri)!.object;
    const isOpen = (snapshot.catalog.flags[object.id]! & FLAG.open) !== 0;
    const { id: issue, title, status } = object;
    return {
      id: identityOf(uri),
      issue,
      title,
      body: snapshot.prose(issue),
      isOpen,
      status,
      date: triageOf(object).date ?? '',
    };
  });
  const asked = subjects
    .filter(({ issue }) => issue === undefined)
    .map(({ id, intent }) => ({
      id,
      issue: undefined,
      title: intent.trim().split('\n', 1)[0]!,
      body: intent,
      isOpen: true,
      status: null,
      date: '~',
    }));
  // Oldest first.
  const texts = [...issues, ...asked].sort(
    (left, right) => compareText(left.date, right.date) || compareVersions(left.id, right.id),
  );
  const positions = new Map(texts.map(({ id, issue }, at) => [issue ?? id, at]));
  const duplicatesOf = duplicateFinder(texts);
  const claims = claimsIn(snapshot);

  return subjects.flatMap(({ id, issue }) => {
    const findings: Finding[] = [];
    const at = positions.get(issue ?? id)!;
    const isFamily = (other = -1) =>
      issue !== undefined && FAMILY.some((link) => linked(snapshot, issue, link).includes(other));
    // Of two that are open, the older is the one to work on.
    const twin = duplicatesOf(at).find(
      (other) => (other.at < at || !texts[other.at]!.isOpen) && !isFamily(texts[other.at]!.issue),
    );
    if (twin) {
      const { id: name, title, isOpen, status } = texts[twin.at]!;
      const state = isOpen ? 'open' : `closed${status && !/^closed$/i.test(status) ? ` as ${status}` : ''}`;
      const detail = `Its text is ${Math.round(100 * twin.cosine)}% like that of ${name}, ${quoted(title)}, which is ${state}.`;
      findings.push({ id, code: 'duplicate', detail });
    }
    const commit = issue === undefined ? undefined : claims.get(issue);
    if (commit) {
      const detail = `Commit ${commit.hash.slice(0, 10)}, ${quoted(commit.message)}, claims it, and changed ${some(commit.paths, PATHS_TOLD)}.`;
      findings.push({ id, code: 'maybe_done', detail });
    }
    return findings;
  });
}
