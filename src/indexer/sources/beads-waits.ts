// The rules by which `bd ready` leaves a bead out.
import type { AreaRole } from '../../model/records.js';
import { statusKey } from '../../model/status.js';
import { isWorkKind } from '../../model/vocabulary.js';
import type { WaitRule } from '../../model/waits.js';
import { type Fields, plainKey } from '../formats/fields.js';
import { warningAt } from '../formats/problem.js';
import type { SourceFile } from '../formats/source-file.js';

type Mark = [AreaRole, string];

/** Someone has it already. */
const TAKEN = ['inprogress', 'hooked'];

/** For a dependency of this type. */
export function waitRuleOf(type: string, dependency: Fields): WaitRule | undefined {
  if (plainKey(type) === 'parentchild') return 'with_parent';
  if (plainKey(type) !== 'waitsfor') return undefined;
  // An export holds the metadata as a string of JSON.
  const gate =
    dependency.child('metadata')?.text('gate') ?? /"gate"\s*:\s*"([^"]*)"/.exec(dependency.text('metadata') ?? '')?.[1];
  return gate === 'any-children' ? 'any_child' : 'all_children';
}

/** For a row that is not closed. `held` are the project's own statuses that mean not ready. */
export function marksOf(row: Fields, kind: string, held: string[]): Mark[] {
  const status = row.text('status') ?? 'open';
  const key = statusKey(status);
  // A gate or a molecule is no work, but blocks as any row does whose status is not pinned.
  if (!isWorkKind(kind)) return key === 'pinned' ? [] : [['unfinished', '']];
  if (TAKEN.includes(key) || held.includes(key)) return [['held', `its status is ${status}`]];
  if (row.flag('ephemeral')) return [['held', 'it is ephemeral']];
  return row.text('issue_type') === 'merge-request' ? [['held', 'it is a merge request']] : [];
}

export function deferralOf(row: Fields, file: SourceFile): Mark[] {
  const written = row.text('defer_until');
  if (written === undefined) return [];
  // A time without a zone is UTC to beads, and must not depend on this machine's.
  const [, day, time = '00:00', zone = 'Z'] =
    /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d)?)(?:\.\d+)? ?(Z|[+-]\d\d:?\d\d)?)?$/i.exec(written) ?? [];
  const until = new Date(`${day}T${time}${zone}`);
  if (day !== undefined && !Number.isNaN(until.getTime()))
    return [['deferred', until.toISOString().replace('.000', '')]];
  const message = '"defer_until" is not a time like 2030-01-31T09:00:00Z, and was ignored.';
  file.note(warningAt(row.line, 'parse_error', message));
  return [];
}
