import { expect, test } from 'vitest';
import { exportedIssues } from '../../src/eval/exported-issues.js';
import { normaliseExport } from '../../src/indexer/export/normalise.js';
import { check, query } from '../support/repository.js';

const [FILED, WORK] = ['2026-01-01T00:00:00Z', Date.parse('2026-02-01') / 1000];
const said = { title: 'Wrong total', description: 'It rounds twice.' };

function exportOf(rows) {
  const kept = normaliseExport('export', Buffer.from(typeof rows === 'string' ? rows : JSON.stringify(rows)));
  return exportedIssues(kept);
}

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
  const exportAt = exportOf(rows);
  const { repo, objects } = await check({}, { issues: exportAt(name, WORK) });
  expect(objects).toMatchObject({ [`issue/${name.replace('#', '')}`]: { title: said.title, open: true } });
  expect(query(repo, 'SELECT body FROM prose')[0].body).toContain(said.description);
  expect(exportAt(name, 0).toString()).toBe('[]');
});

test('a merge request does not stand in for the issue of its number', () => {
  const issue = { iid: 7, project_id: 3, ...said };
  const exportAt = exportOf([issue, { ...issue, title: 'Round once', source_branch: 'fix' }]);
  expect(JSON.parse(exportAt('#7', WORK)).title).toBe(said.title);
});

const comments = [
  { body: 'before', created_at: FILED },
  { body: 'after', created_at: '2026-02-01T00:00:01Z' },
];

test.each([
  ['comments', { number: 7, comments }],
  ["GraphQL's nodes", { number: 7, comments: { nodes: comments } }],
  ['notes', { iid: 7, project_id: 3, notes: comments }],
  ['discussions', { iid: 7, project_id: 3, discussions: [{ notes: comments }] }],
])('of %s, those from before the work stay', (_, row) => {
  const replayed = JSON.parse(exportOf([{ ...row, ...said, state: 'closed' }])('#7', WORK));
  expect(replayed.comments ?? replayed.notes).toEqual([comments[0]]);
});

test.each([
  ['10/Mar/26 11:00 PM', true],
  ['11/Mar/26 1:00 AM', false],
  ['2026-03-10 23:00', true],
  ['2026-03-11 01:00', false],
  ['04/03/2026 10:15', true],
  ['2026-03-10T12:30:00.000+0100', true],
  ['2026-03-10T11:30:00.000-0100', false],
  ['Tue Mar 10 2026 12:30:00 GMT+0000 (GMT)', false],
])('an issue created %s is there for work at noon UTC on 10 March 2026: %s', (created, isThere) => {
  const exportAt = exportOf(`Summary,Issue key,Status,Created\nWrong total,SHOP-7,Done,${created}`);
  expect(exportAt('SHOP-7', Date.parse('2026-03-10T12:00Z') / 1000).includes('Wrong total')).toBe(isThere);
});
