import { expect, test } from 'vitest';
import { batch, explain, pack, select } from '../../src/index.js';
import { check, outFolder, outputOf } from '../support/repository.js';

// Built from pieces, so that no scanner takes this file for a leak.
const BODY = 'Hk4nBs'.repeat(6);
const intent = `renew fails with \`ghp_${BODY}\``;

test('no output or error quotes a token from an intent', async () => {
  const { repo, handle, compile } = await check({ 'lease.ts': 'export function renew() {}' });
  const answer = compile({ intent });
  expect(answer.selected).toHaveLength(1);
  await batch({
    repo,
    requests: [
      { id: 'good', intent },
      { id: 'bad', intent: [intent] },
    ],
  });
  const outputs = [
    answer,
    pack(handle, answer),
    explain(handle, 'lease.ts', { intent }),
    select(handle, { intent }).diagnostics,
    select(handle, { intent: [intent] }).diagnostics,
    outputOf(outFolder(repo)),
  ];
  expect(JSON.stringify(outputs)).not.toContain(BODY.slice(0, 6));
});
