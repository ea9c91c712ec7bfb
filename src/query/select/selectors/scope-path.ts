import { RELEVANCE, TIERS } from '../../../model/vocabulary.js';
import type { FileRow } from '../../rank/file-rows.js';
import type { Scored } from '../../rank/model.js';
import { BESIDE_CODE, UNRANKED } from '../../retrieve/grades.js';
import { gradeIn } from '../../retrieve/scopes.js';
import { type Collector, declaredBy } from '../collector.js';
import { declaredQuota } from '../quota.js';
import { Shortlist } from '../shortlist.js';

export function selectScope(collector: Collector): void {
  const { reach, ranking } = collector;
  const { scopes, best, sizes, empty } = collector.scoped;
  if (scopes.length === 0) return;
  for (const notice of empty) collector.notices.push(notice);
  const members = new Map(best.map((member) => [member.id, member]));
  const regrade = (ranked: Scored<FileRow>[], most: number) => {
    for (const { row, chance } of ranked) {
      const { within } = row;
      const grade = most * (UNRANKED + (1 - UNRANKED) * (chance / ranked[0]!.chance) ** 0.4);
      if (within.length > 0) members.set(row.id, { id: row.id, grade, within });
    }
  };
  regrade(ranking?.files ?? [], 1);
  regrade(ranking?.tests ?? [], BESIDE_CODE);

  const shortlists = TIERS.map((_, tier) => new Shortlist(declaredQuota(collector, tier), reach.catalog));
  for (const { id, grade, within } of members.values())
    shortlists[reach.catalog.tier[id]!]!.offer(id, gradeIn(scopes[within[0]!]!, grade));
  for (const [tier, shortlist] of shortlists.entries()) {
    const ids = shortlist.ranked();
    collector.capped('scope_path', tier, sizes[tier]! - ids.length);
    for (const id of ids) {
      const { grade, within } = members.get(id)!;
      for (const scope of within.map((position) => scopes[position]!)) {
        const cause = { kind: 'scope', pattern: scope.pattern, declaredBy: scope.via } as const;
        collector.offer(id, declaredBy('scope_path', RELEVANCE.scope * gradeIn(scope, grade), cause, scope.via));
      }
      collector.worksOn.push({ object: reach.object(id), isDeclared: true });
    }
  }
}
