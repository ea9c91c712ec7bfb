// The first promise: whatever a release offered is still there.
import { beforeAll, describe, expect, test } from 'vitest';
import { ROOT } from '../support/command.js';
import { brokenFields, fieldsOf } from './fields.js';
import { RELEASES } from './releases.js';
import { lostFrom, surfaceOf } from './surface.js';
import { typeErrors } from './types.js';

describe.each(RELEASES)('what $name offered', ({ json, read, sample }) => {
  let today;
  // No time limit: it starts dozens of processes, and each has its own deadline.
  beforeAll(async () => {
    today = await surfaceOf(ROOT, sample);
  }, 0);

  test.each(Object.entries(json('surface.json')))('%s: nothing is lost', (name, old) => {
    expect(lostFrom(old, today.surface[name], name)).toEqual([]);
  });

  test.each(Object.entries(json('fields.json')))('%s keeps its fields and their types', (name, old) => {
    expect(brokenFields(old, today.fields[name])).toEqual([]);
  });

  test('a strict program that used its types still compiles', () => {
    expect(typeErrors(ROOT, read('program.ts'))).toBe('');
  });
});

test('the comparisons pass an addition, and name a removal or another type', () => {
  const old = { flags: { '--all': ['no value'], '--pack': ['markdown', 'xml'] } };
  expect(lostFrom(old, { flags: { ...old.flags, '--pack': ['html', 'markdown', 'xml'], '--new': [] } })).toEqual([]);
  expect(lostFrom(old, { flags: { '--pack': ['markdown'] } })).toEqual(['flags --all', 'flags --pack xml']);

  const fields = fieldsOf([{ rows: [{ id: 'a', line: 1, title: 'A' }] }]);
  expect(brokenFields(fields, fieldsOf([{ rows: [{ id: 'b', line: 2, title: 'B', more: 1 }] }]))).toEqual([]);
  expect(brokenFields(fields, fieldsOf([{ rows: [{ id: 1, title: null }] }]))).toEqual([
    'rows[].id was string and is number',
    'rows[].line is gone',
    'rows[].title was string and is null',
  ]);
});
