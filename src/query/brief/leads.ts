// Where to look: what is worth telling before any code.
import type { Cause, Lead, Leads } from '../../model/evidence.js';
import { qualifiedName } from '../../model/records.js';
import { collectionOf, type Objects } from '../../model/snapshot.js';
import { lengthOf } from '../lookup/find.js';
import type { FileRow } from '../rank/file-rows.js';
import type { Scored } from '../rank/model.js';
import type { Collector } from '../select/collector.js';
import { precedentsOf } from './precedents.js';

const LIKELY_FILES = 12;
const LIKELY_TESTS = 3;

export function leadsOf({ reach, task, ranking, match, worksOn }: Collector): Leads | undefined {
  if (task.declared_only) return undefined;
  const blockers = task.seeds.flatMap(({ id }) => reach.ask('blockers', id));
  const isAnyMatch = ranking && match !== 'none';
  const near = (isAnyMatch ? (ranking.tests[0] ?? ranking.files[0])?.row.path : undefined) ?? worksOn[0]?.object.path;
  const leads = (ranked: Scored<FileRow>[], count: number, areTests: boolean) => {
    const causes = new Map<number, Cause>();
    for (const { id, definition } of ranking!.askedFor) {
      if (areTests === (collectionOf(reach.catalog, id) === 'test') && !causes.has(id))
        causes.set(id, { kind: 'defines', terms: [qualifiedName(definition)] });
    }
    for (const file of ranked.slice(0, count))
      if (!causes.has(file.row.id)) causes.set(file.row.id, file.reasons()[0]?.cause ?? { kind: 'near_matches' });
    return [...causes].slice(0, count).map(([id, cause]) => leadOf(reach, id, cause));
  };
  return {
    match,
    files: ranking ? leads(ranking.files, LIKELY_FILES, false) : undefined,
    tests: ranking ? leads(ranking.tests, LIKELY_TESTS, true) : undefined,
    precedents: ranking ? (isAnyMatch ? precedentsOf(ranking) : []) : undefined,
    test_command: near === undefined ? undefined : reach.ask('testCommand', near),
    blocked_by: blockers.length > 0 ? [...new Set(blockers)] : undefined,
  };
}

function leadOf(reach: Objects, id: number, cause: Cause): Lead {
  const object = reach.object(id);
  return { path: object.path, lines: lengthOf(reach, object), cause };
}
