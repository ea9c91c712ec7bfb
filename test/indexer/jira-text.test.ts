import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readObject } from '../../src/index.js';
import { check, jsonLines, repository } from '../support/repository.js';

async function bodyOf(text) {
  const { handle } = await check({}, { issues: join(repository({ export: text }), 'export') });
  return readObject(handle, 'BEE-1').text.split('## Description\n\n')[1];
}

const document = (text) => ({ type: 'doc', content: [{ type: 'paragraph', content: [{ type: 'text', text }] }] });
const BOOKKEEPING = [
  '0|i000a7:',
  '2031-03-04T10:15:00.000+0100',
  '04/Mar/31 10:15 AM',
  '3.0',
  'BEE-9',
  'Sprint 4',
  '{pullrequest={dataType=pullrequest, state=OPEN, stateCount=1}}',
  '3_*:*_1_*:*_5000_*|*_6_*:*_1_*:*_0',
];

test.each([
  ['documents', document],
  ['wiki markup', (text) => text],
])("the API's text fields are read as %s", async (_, written) => {
  const fields = {
    customfield_2: written('The lid stays shut'),
    customfield_1: written('Smoke first.'),
    description: written('It swarms.'),
    environment: written('Hive 4'),
    customfield_3: { value: 'One of the choices' },
    ...Object.fromEntries(BOOKKEEPING.map((value, at) => [`customfield_9${at}`, value])),
  };
  expect(await bodyOf(jsonLines({ key: 'BEE-1', names: { customfield_2: 'Done when' }, fields }))).toBe(
    'It swarms.\n\n## Environment\n\nHive 4\n\n## Done when\n\nThe lid stays shut\n\n## customfield_1\n\nSmoke first.\n',
  );
});

test('the text columns of a CSV are read', async () => {
  const header = BOOKKEEPING.map((_, at) => `Custom field (Other ${at})`);
  const csv = [
    `Issue key,Summary,Status,Description,Environment,Custom field (Steps (short)),${header}`,
    `BEE-1,Swarm,Open,It swarms.,Hive 4,"# Lift\n# Look",${BOOKKEEPING.map((cell) => `"${cell}"`)}\n`,
  ];
  expect(await bodyOf(csv.join('\n'))).toBe(
    'It swarms.\n\n## Environment\n\nHive 4\n\n## Steps (short)\n\n1. Lift\n1. Look\n',
  );
});
