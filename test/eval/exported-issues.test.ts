import { expect, test } from 'vitest';
import { exportedIssues } from '../../src/eval/exported-issues.js';
import { normaliseExport } from '../../src/indexer/export/normalise.js';
import { check, query } from '../support/repository.js';

const [FILED, WORK] = ['2026-01-01T00:00:00Z', Date.parse('2026-02-01') / 1000];
const said = { title: 'Wrong total', description: 'It rounds twice.' };

test.each([
  ['GitHub', '#7', [{ number: 7, title: said.title, body: said.description, state: 'CLOSED', createdAt: FILED }]],
  ['beads', 'bd-7', [{ id: 'bd-7', ...said, status: 'closed', created_at: FILED }]],
  ['GitLab', '#7', [{ id: 9001, iid: 7, project_id: 3, ...said, state: 'closed', created_at: FILED }]],
  [
    'Jira',
    'SHOP-7',
    [
      {
        id: '9001',
        key: 'SHOP-7',
        fields: { summary: said.title, description: said.description, status: { name: 'Done' }, created: FILED },
      },
    ],
  ],
  [
    "Jira's CSV",
    'SHOP-7',
    `Summary,Issue key,Issue id,Status,Description,Created\nWrong total,SHOP-7,9001,Done,It rounds twice.,${FILED}`,
  ],
  [
    "Linear's CSV",
    'SHOP-7',
    `ID,Completed,Title,Description,Status,Created\nSHOP-7,2026-03-01,Wrong total,It rounds twice.,Done,${FILED}`,
  ],
])('a finished issue of %s is open before its work, and absent before it was filed', async (_, name, rows) => {
  const kept = normaliseExport('export', Buffer.from(typeof rows === 'string' ? rows : JSON.stringify(rows)));
  const exportAt = exportedIssues(kept.toString());
  const { repo, objects } = await check({}, { issues: exportAt(name, WORK) });
  expect(objects).toMatchObject({ [`issue/${name.replace('#', '')}`]: { title: said.title, open: true } });
  expect(query(repo, 'SELECT body FROM prose')[0].body).toContain(said.description);
  expect(exportAt(name, 0).toString()).toBe('[]');
});
