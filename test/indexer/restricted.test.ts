import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { batch } from '../../src/index.js';
import { REPORT_SIGNATURE } from '../../src/system/signatures.js';
import { indexFile, jsonLines, outFolder, repository, write } from '../support/repository.js';

const SECRET = 'Thistledown';
const OPEN = 'The glaze cracks';
const ON = { 'devcontext.yaml': 'confidential_issues: on' };

/** The files under `.devcontext` that hold the text. */
const holders = (repo, text) =>
  readdirSync(join(repo, '.devcontext'), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && readFileSync(join(entry.parentPath, entry.name)).includes(text))
    .map(({ name }) => name);

const gitlab = (iid, fields) => ({ iid, project_id: 7, title: OPEN, state: 'opened', ...fields });
const jira = (number, fields) => ({
  key: `K-${number}`,
  fields: { summary: OPEN, status: { name: 'Open' }, ...fields },
});
const comments = (mark) => ({ comment: { total: 2, comments: [{ body: 'Seen twice' }, { body: SECRET, ...mark }] } });

/** Each gives an export, with or without its restriction. */
const EXPORTS = {
  'a confidential issue': (on) =>
    jsonLines(
      gitlab(1, { links: [gitlab(2, { title: SECRET, confidential: on })] }),
      gitlab(2, { title: SECRET, confidential: on }),
    ),
  'an internal note': (on) => jsonLines(gitlab(1, { notes: [{ body: SECRET, internal: on }] })),
  'an internal thread': (on) =>
    jsonLines(gitlab(1, { discussions: [{ notes: [{ body: SECRET, confidential: on }] }] })),
  'a security level': (on) =>
    jsonLines(
      jira(1, { parent: jira(2, { summary: SECRET }) }),
      jira(2, { summary: SECRET, security: on ? { name: 'Staff' } : null }),
    ),
  'a comment for a role': (on) => jsonLines(jira(1, comments(on && { visibility: { type: 'role', value: 'Staff' } }))),
  'a note of a service desk': (on) => jsonLines(jira(1, comments({ jsdPublic: !on }))),
  'a note marked by a property': (on) =>
    jsonLines(jira(1, comments({ properties: [{ key: 'sd.public.comment', value: { internal: on } }] }))),
  'a rendered copy of a comment': (on) =>
    jsonLines({ ...jira(1, comments({ jsdPublic: !on })), renderedFields: comments() }),
  'an issue that two pages hold': (on) =>
    jsonLines(gitlab(1), gitlab(2, { title: SECRET }), gitlab(2, { title: SECRET, confidential: on })),
  "an epic's summary in CSV": (on) =>
    `Issue key,Summary,Status,Custom field (Epic Link),Epic Link Summary,Security Level,Security Level\nK-1,${OPEN},Open,K-2,${SECRET},,\nK-2,${SECRET},Open,,,${on ? 'Staff,Staff' : ','}\n`,
  'a security level in CSV': (on) =>
    `Issue key,Issue id,Summary,Status,Parent,Parent summary,Security Level\nK-1,11,${OPEN},Open,12,${SECRET},\nK-2,12,${SECRET},Open,,,${on ? 'Staff' : ''}\n`,
};

test.each(Object.entries(EXPORTS))('%s is nowhere, once it is restricted', async (_, exported) => {
  const repo = repository();
  await batch({ repo, issues: Buffer.from(exported(false)) });
  expect(holders(repo, SECRET)).toContain('index.sqlite');
  const { failed } = await batch({ repo, issues: Buffer.from(exported(true)) });
  expect([failed, holders(repo, SECRET)]).toEqual([[], []]);
  expect(holders(repo, OPEN)).toContain('manifest.json');
});

test.each(Object.entries(EXPORTS))('%s is read on request, and goes when the setting does', async (_, exported) => {
  const repo = repository(ON);
  await batch({ repo, issues: Buffer.from(exported(true)) });
  expect(holders(repo, SECRET)).toEqual(expect.arrayContaining(['index.sqlite', expect.stringMatching(/\.md$/)]));
  await batch({ repo: write(repo, { 'devcontext.yaml': null }) });
  expect(holders(repo, SECRET)).toEqual([]);
});

test('an issue that becomes restricted goes even when the export is only a page, and the batch says so', async () => {
  const repo = repository();
  await batch({ repo, issues: Buffer.from(jsonLines(jira(1), jira(2, { summary: SECRET }))) });
  const page = { issues: [jira(2, { summary: SECRET, security: { name: 'Staff' } })], isLast: false };
  expect(await batch({ repo, issues: Buffer.from(JSON.stringify(page)) })).toMatchObject({
    requests: 2,
    removed: [{ id: 'K-2', reason: 'its tracker restricts it' }],
    warnings: [expect.stringMatching(/left out \(1\).*confidential_issues/)],
  });
  expect(holders(repo, SECRET)).toEqual([]);
});

test('an export that an earlier release kept is cleaned', async () => {
  const repo = repository();
  await batch({ repo, issues: Buffer.from('[]') });
  writeFileSync(`${indexFile(repo)}.issues.jsonl`, EXPORTS['a confidential issue'](true));
  expect((await batch({ repo })).requests).toBe(1);
  expect(holders(repo, SECRET)).toEqual([]);
});

const FAMILY = Buffer.from(EXPORTS['a security level'](false) + jsonLines(jira(3)));
const PAGE = Buffer.from(JSON.stringify({ issues: [jira(2, { security: { name: 'Staff' } })], isLast: false }));

test('a row that is carried over loses its copy of a summary that has become restricted', async () => {
  const repo = repository();
  await batch({ repo, issues: FAMILY });
  await batch({ repo, issues: PAGE });
  expect(holders(repo, SECRET)).toEqual([]);
});

test('an output that cannot be renewed goes if it quotes a restricted issue', async () => {
  const repo = repository();
  await batch({ repo, issues: FAMILY });
  rmSync(`${indexFile(repo)}.issues.jsonl`);
  const { kept } = await batch({ repo, issues: PAGE });
  expect([kept.map(({ id }) => id), holders(repo, SECRET)]).toEqual([['K-3'], []]);
});

test('so does that of a request for it', async () => {
  const repo = repository();
  const requests = [2, 3].map((number) => ({ id: `r${number}`, issue: `K-${number}` }));
  await batch({ repo, requests, issues: FAMILY });
  const { removed } = await batch({ repo, requests, issues: PAGE });
  expect([removed.map(({ id }) => id), holders(repo, SECRET)]).toEqual([['r2'], []]);
});

test('a report from before a restriction goes, and one from after it stays', async () => {
  const repo = repository();
  const report = `${outFolder(repo)}/report.html`;
  await batch({ repo, issues: FAMILY });
  for (const stays of [false, true]) {
    writeFileSync(report, REPORT_SIGNATURE);
    await batch({ repo, issues: PAGE });
    expect(existsSync(report)).toBe(stays);
  }
});
